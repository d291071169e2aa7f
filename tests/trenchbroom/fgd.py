"""Reads the entity definitions of an FGD."""

import re

TEXT = r'"[^"\n]*"'
OPTION = rf"\s*-?\d+\s*:\s*{TEXT}(?:\s*:\s*[01])?"
KEY = re.compile(
    r"\s*(\w+)\((string|integer|float|color|color255|choices|flags|target_\w+)\)"
    rf"(?:\s*:\s*{TEXT}(?:\s*:\s*(-?\d+|{TEXT}))?)?(\s*=\s*\[(?:{OPTION})+\s*\])?"
)
CLASS = re.compile(
    r"\s*@(Base|Point|Solid)Class((?:\s+(?:base|color|size|model)\([^()]*\))*)"
    rf"\s*=\s*(\w+)(?:\s*:\s*{TEXT})?\s*\[((?:{KEY.pattern})*)\s*\]"
)


def read_fgd(text: str) -> dict[str, tuple[str, dict[str, str]]]:
    """Each class's kind and its keys, inherited ones too, with their defaults."""
    text = re.sub(r"^//.*", "", text, flags=re.M).rstrip()
    classes: dict[str, tuple[str, dict[str, str]]] = {}
    while text:
        found = CLASS.match(text)
        if not found or found[3] in classes:
            raise ValueError(f"cannot read the class at: {text.strip()[:80]}")
        keys: dict[str, str] = {}
        for bases in re.findall(r"base\((.*?)\)", found[2]):
            for base in bases.split(", "):
                keys.update(classes[base][1])
        for name, kind, default, options in KEY.findall(found[4]):
            if bool(options) != (kind in ("choices", "flags")):
                raise ValueError(f"{name} has the wrong type for its options")
            keys[name] = default.strip('"')
        classes[found[3]] = found[1], keys
        text = text.removeprefix(found[0])
    return classes
