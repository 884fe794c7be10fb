# The package holds only its submodules.
