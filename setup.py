"""Map the folders into one wheel, and build the C engine. The rest is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, find_packages, setup

DATA_FOLDERS = {
    "profspec.spec": "spec",
    "profspec.ksy": "ksy",
    "profspec_conformance.cases": "conformance/cases",
}

# Optional: without a compiler the package installs all the same, and simulates in Python.
CACHE_ENGINE = Extension(
    "profspec.cachegrind.fast._engine",
    ["reference/profspec/cachegrind/fast/_engine.c"],
    depends=sorted(map(str, Path("reference/profspec/cachegrind/fast/loops").glob("*.h"))),
    define_macros=[("Py_LIMITED_API", "0x030B0000")],
    py_limited_api=True,
    optional=True,
)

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
        "": ["py.typed", "*.pyi", "*.html", "*.css", "*.js"],
        "profspec.generated": ["*.json"],
        "profspec.spec": ["**/*.md", "**/*.json"],
        "profspec.ksy": ["*/*.ksy", "*/variants/*.ksy"],
        "profspec_conformance.cases": ["**/*"],
    },
    include_package_data=False,
    ext_modules=[CACHE_ENGINE],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
