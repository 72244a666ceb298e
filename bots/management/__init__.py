import os

# Limit BLAS to one thread before a command loads NumPy: more would compete with training's own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
