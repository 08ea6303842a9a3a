# Snakemake applies this to every run, over any other profile: keep cores and resources out of it.
rerun-incomplete: true
rerun-triggers: [mtime]  # Each job's receipts cover its settings, its code and its inputs' content.
scheduler: greedy  # The default starts a solver each time that it picks jobs.
