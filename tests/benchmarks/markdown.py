"""The benchmarks print their results as the tables of the docs."""


def print_table(header, rows):
    lines = (f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))
    print(*lines, "", sep="\n", flush=True)
