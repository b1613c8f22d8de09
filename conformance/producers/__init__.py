"""Programs that make the committed cases, from captures and documents."""
