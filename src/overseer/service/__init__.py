"""Each use case once, in one transaction. Front ends call nothing else."""
