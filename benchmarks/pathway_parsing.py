"""Time the pathway readers on one core: real databases, then generated files of growing size.

python benchmarks/pathway_parsing.py [DATA]

DATA (by default, PATHSHIFT_DATA) holds `pathways/` with a folder per database and HGNC's table.
"""

import os
import random
import resource
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from pathshift.base.errors import InputError
from pathshift.model.collection import Collection
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection

DATABASES = ["kegg-hsa", "panther-3.01", "reactome-biopax", "wikipathways", "omnipath", "gmt"]


def edge_table(size: int) -> str:
    rows = (f"p{n % 1000}\t{gene()}\t{gene()};{gene()}\t1\n" for n in range(size))
    return "pathway\tsource\ttarget\tsign\n" + "".join(rows)


def gene_sets(size: int) -> str:
    return "".join(
        f"s{n}\tna\t" + "\t".join(gene() for _ in range(120)) + "\n" for n in range(size)
    )


def weighted_sets(size: int) -> str:
    rows = (f"p{n % 1000}\t{gene()}\t{random.gauss():.3f}\n" for n in range(size))
    return "pathway\tgene\tweight\n" + "".join(rows)


def hub(size: int) -> str:
    """Every gene feeds one gate that feeds every gene."""
    return "".join(f"G{n}\t1\tand1\nand1\t1\tG{n}\n" for n in range(size))


def gene() -> str:
    return str(random.randrange(1, 20_000))


def measure(label: str, path: Path, genes: GeneTable, scratch: Path) -> None:
    times = [time.process_time()]
    try:
        collection = read_collection([path], genes)
    except InputError:
        print(f"{label:24}refused after {time.process_time() - times[0]:.2f} s")
        return
    times.append(time.process_time())
    collection.write(scratch)
    times.append(time.process_time())
    Collection.load(scratch / "collection.parquet")
    times.append(time.process_time())
    edges = sum(len(pathway.edges) for pathway in collection.pathways)
    seconds = "".join(f"{end - start:9.2f}" for start, end in pairwise(times))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{label:24}{len(collection.pathways):9,}{edges:11,}{seconds}{peak:9.0f}")


def main() -> None:
    data = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("PATHSHIFT_DATA")
    random.seed(1)
    print(f"{'':24} pathways      edges   read s  write s   load s  peak MB")
    with TemporaryDirectory() as folder:
        scratch, genes = Path(folder), GeneTable.empty()
        if data:
            genes = GeneTable.read([Path(data, "pathways/idmaps/hgnc_complete_set.txt.gz")])
            for name in DATABASES:
                measure(name, Path(data, "pathways", name), genes, scratch)
        for make, sizes in {
            gene_sets: (3_000, 30_000),
            edge_table: (50_000, 500_000),
            weighted_sets: (50_000, 500_000),
            hub: (300, 30_000),
        }.items():
            for size in sizes:
                (scratch / "input.txt").write_text(make(size))
                measure(f"{make.__name__} {size:,}", scratch / "input.txt", genes, scratch)


if __name__ == "__main__":
    main()
