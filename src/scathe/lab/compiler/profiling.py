"""Profile-guided optimisation: counts where sample fights go in the IR, and writes that back as advice to LLVM.

It spares the rules any hint about which branch is usual or which call to inline. No advice can change a result.
"""

import re
from collections.abc import Sequence
from itertools import count

COUNTS = "counts"
_SITE = re.compile(r"^(?:  br i1 (?P<condition>[^,]+), .*|(?P<function>define .*) \{\n(?P<entry>.*:))$", re.MULTILINE)
"""A branch, or the start of a function. Each has two counts: of going one way, and of going the other."""

_CHECKS = 1_000_000
_HOT, _COLD = 20_000, 100
"""Code that runs so often in that many checks is inlined more freely, or is made small."""

_COUNTING = """
define internal void @count(i64 %site, i1 %taken) {
  %second = select i1 %taken, i64 0, i64 1
  %index = add i64 %site, %second
  %address = getelementptr i64, ptr @counts, i64 %index
  %before = load i64, ptr %address
  %after = add i64 %before, 1
  store i64 %after, ptr %address
  ret void
}"""

_UNUSED_TOTALS = ("TotalCount", "MaxCount", "MaxInternalCount", "MaxFunctionCount", "NumCounts", "NumFunctions")
_SUMMARY = f"""
!llvm.module.flags = !{{!9999999}}
!9999999 = !{{i32 1, !"ProfileSummary", !{{
  !{{!"ProfileFormat", !"InstrProf"}},
  {", ".join(f'!{{!"{total}", i64 {_CHECKS}}}' for total in _UNUSED_TOTALS)},
  !{{!"DetailedSummary", !{{!{{i32 990000, i64 {_HOT}, i32 1}}, !{{i32 999999, i64 {_COLD}, i32 2}}}}}}
}}}}"""
"""LLVM takes the limits of hot and cold code from the two percentiles in a profile's summary."""


def count_of_counts(ir: str) -> int:
    return 2 * len(_SITE.findall(ir))


def instrumented(ir: str) -> str:
    sites = count(0, 2)

    def counted(site: re.Match[str]) -> str:
        call = f"  call void @count(i64 {next(sites)}, i1 {site['condition'] or 'true'})"
        return f"{call}\n{site[0]}" if site["condition"] else f"{site[0]}\n{call}"

    return f"{_SITE.sub(counted, ir)}\n@{COUNTS} = global [{count_of_counts(ir)} x i64] zeroinitializer{_COUNTING}"


def guided(ir: str, rates: Sequence[float]) -> str:
    """`rates` are the counts of the instrumented IR for each check that its fights made."""
    pairs = zip(rates[::2], rates[1::2], strict=True)

    def advised(site: re.Match[str]) -> str:
        taken, not_taken = next(pairs)
        if site["function"]:
            calls = round(taken * _CHECKS)
            return f'{site["function"]} !prof !{{!"function_entry_count", i64 {calls}}} {{\n{site["entry"]}'
        if not taken + not_taken:
            return site[0]
        weight = round(1000 * taken / (taken + not_taken))
        return f'{site[0]}, !prof !{{!"branch_weights", i32 {1 + weight}, i32 {1001 - weight}}}'

    return _SITE.sub(advised, ir) + _SUMMARY
