"""Map the repository's folders into one wheel. The rest is in pyproject.toml."""

from setuptools import find_packages, setup

DATA_FOLDERS = {
    "profspec.spec": "spec",
    "profspec.ksy": "ksy",
    "profspec_conformance.cases": "conformance/cases",
}

setup(
    packages=[
        *find_packages("reference", include=["profspec*"]),
        *find_packages("conformance", include=["profspec_conformance*"]),
        *DATA_FOLDERS,
    ],
    package_dir={
        "profspec": "reference/profspec",
        "profspec_conformance": "conformance/profspec_conformance",
        **DATA_FOLDERS,
    },
    package_data={
        "": ["py.typed"],
        "profspec.generated": ["*.json"],
        "profspec.spec": ["**/*.md", "**/*.json"],
        "profspec.ksy": ["*/*.ksy"],
        "profspec_conformance.cases": ["**/*"],
    },
    include_package_data=False,
)
