"""The packages that `brelan new` writes. A `.tmpl` file is a `string.Template`."""
