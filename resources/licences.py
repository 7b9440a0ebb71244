"""The licences of the libraries and fonts that the application is made of."""

from importlib import metadata


def licences() -> dict[str, str]:
    """By name and version."""
    names = (
        requirement.split("==")[0] for requirement in metadata.requires("commonground") or () if ";" not in requirement
    )
    packages = map(metadata.metadata, names)
    return {
        f"{own['Name']} {own['Version']}": own["License-Expression"] or own["License"] or "?" for own in packages
    }
