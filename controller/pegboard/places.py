"""Where the settings and the games live, unless a flag says otherwise."""

from pathlib import Path


def default_settings_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("pegboard", appauthor=False) / "pegboard.toml"


def default_data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("pegboard", appauthor=False)
