"""Whether a JSON Schema still keeps the promise of an earlier one.

What users send may only widen, and what they receive may only narrow. Either way, no field and
no listed value may go. A keyword that has no rule here may not change at all.
"""

import math
import re
from dataclasses import dataclass, field
from itertools import product

PROSE = {"title", "description", "examples", "deprecated"}
LOWER_BOUNDS = {"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
UPPER_BOUNDS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}
RESTRICTIONS = {"format", "pattern", "multipleOf", "uniqueItems"}
INNER = {"items", "additionalProperties"}
COMPARED_APART = {"type", "default", "properties", "required", "enum", "known"}


def bare(schema):
    """The schema without its prose. The values that an open string lists become `known`."""
    if isinstance(schema, bool):
        return schema
    kept = {keyword: value for keyword, value in schema.items() if keyword not in PROSE}
    for keyword in INNER & kept.keys():
        kept[keyword] = bare(kept[keyword])
    for keyword in {"anyOf", "prefixItems"} & kept.keys():
        kept[keyword] = [bare(each) for each in kept[keyword]]
    if "properties" in kept:
        kept["properties"] = {name: bare(each) for name, each in kept["properties"].items()}
    if "const" in kept:
        kept["enum"] = [kept.pop("const")]
    if listed := schema.get("description", "").partition("Known values:")[2]:
        kept["known"] = re.findall("`(.+?)`", listed)
    return kept


def closed_object(properties, required=()):
    schema = {"type": "object", "additionalProperties": False, "properties": properties}
    return (schema | {"required": list(required)}) if required else schema


@dataclass
class Comparison:
    """Compares bare schemas that users send, or else receive. A `$ref` names an old or new one."""

    sent: bool
    old_schemas: dict = field(default_factory=dict)
    new_schemas: dict = field(default_factory=dict)

    def breaks(self, old, new, place):
        """A line for each way in which `new` lets down a user of `old`."""
        if self.sent and old.get("default") not in (None, new.get("default")):
            yield f"{place}: default was {old['default']}, is {new.get('default')}"
        old_kinds, new_kinds = kinds(old, self.old_schemas), kinds(new, self.new_schemas)
        for narrow in old_kinds if self.sent else new_kinds:
            pairs = product([narrow], new_kinds) if self.sent else product(old_kinds, [narrow])
            outcomes = [[*self._same_type(*pair, place)] for pair in pairs if self._fit(*pair)]
            change = "no longer takes" if self.sent else "may now be"
            yield from min(outcomes, key=len, default=[f"{place}: {change} {type_of(narrow)}"])

    def _fit(self, old, new):
        narrow, wide = map(type_of, (old, new) if self.sent else (new, old))
        return wide in (narrow, "anything") or (narrow, wide) == ("integer", "number")

    def _same_type(self, old, new, place):
        yield from self._fields(old, new, place)
        yield from self._values(old, new, place)
        for keyword in sorted((old.keys() | new.keys()) - COMPARED_APART):
            before, after = old.get(keyword), new.get(keyword)
            if keyword in INNER and isinstance(before, dict) and isinstance(after, dict):
                yield from self.breaks(before, after, f"{place}[]")
            elif before != after and not self._may_change(keyword, before, after):
                yield f"{place}: {keyword} was {before}, is {after}"

    def _may_change(self, keyword, before, after):
        narrow, wide = (before, after) if self.sent else (after, before)
        if keyword in LOWER_BOUNDS:
            return wide is None or wide <= (-math.inf if narrow is None else narrow)
        if keyword in UPPER_BOUNDS:
            return wide is None or wide >= (math.inf if narrow is None else narrow)
        return keyword in RESTRICTIONS | INNER and wide in (None, True)

    def _fields(self, old, new, place):
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.breaks(schema, new["properties"][name], f"{place}/{name}")
            else:
                yield f"{place}/{name}: is gone"
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        if self.sent:
            yield from (f"{place}/{name}: is now required" for name in sorted(after - before))
        else:
            optional = (before - after) & new.get("properties", {}).keys()
            yield from (f"{place}/{name}: may now be absent" for name in sorted(optional))

    def _values(self, old, new, place):
        before, after = (each.get("enum") or each.get("known") for each in (old, new))
        if before and (after or "known" in old):
            yield from (f"{place}: lost {value}" for value in before if value not in (after or ()))
        if self.sent and "enum" in new and "enum" not in old:
            yield f"{place}: now takes only listed values"
        if not self.sent and "enum" in old:  # a generated client knows no others
            others = new.get("enum", ["any value"])
            yield from (f"{place}: may now be {value}" for value in others if value not in before)


def kinds(schema, named):
    """The plain schemas that a value may match, with references followed and unions spread."""
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf")}
    if "$ref" in schema:
        return kinds(named[schema["$ref"].rpartition("/")[2]] | rest, named)
    if "anyOf" in schema:
        return [kind for each in schema["anyOf"] for kind in kinds(each | rest, named)]
    return [schema]


def type_of(schema):
    return schema.get("type", "anything")
