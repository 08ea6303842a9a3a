# The libraries that the jobs import under `--sdm conda`, as in pyproject.toml. Snakemake itself
# hands each job the pathshift and Snakemake that started the run, which are plain Python.
channels:
  - conda-forge
dependencies:
  - python>=3.14
  - anndata>=0.12
  - charset-normalizer>=3.3
  - h5py>=3.11
  - jinja2>=3.1
  - joblib>=1.4
  - lxml>=5.2
  - matplotlib-base>=3.10
  - networkx>=3.3
  - numba>=0.61,<0.69
  - numpy>=2.0
  - pandas>=3
  - platformdirs>=4
  - pooch>=1.8
  - pyarrow>=17
  - pydantic>=2.9
  - pyyaml>=6
  - requests>=2.32
  - scipy>=1.14
  - tenacity>=9
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - xopen>=2.0
  - pip
  - pip:
      - python-calamine>=0.12
