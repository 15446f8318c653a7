# Run from the project's folder:
#   conda env create -f environment.yml    (or: micromamba create -f environment.yml)
#   conda activate bayes-course
#   bayes-course
name: bayes-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  - pip:
      - -r requirements.lock
      - -r requirements-site.lock
      - -r requirements-dev.lock
      - -e .
