"""The formats that `hub import` reads, the most specific first. The first that matches wins."""

from hub.exchange.importer.formats import (
    adr,
    claude,
    cline,
    dot_memory,
    project_brain,
    three_files,
    wiki,
)

FORMATS = {
    module.FORMAT.name: module.FORMAT
    for module in (project_brain, three_files, cline, dot_memory, claude, adr, wiki)
}
