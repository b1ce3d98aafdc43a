from wattle import progress
from wattle.files import write_atomically
from wattle.generate import stale_files
from wattle.paths import ROOT

for path, text in stale_files().items():
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    progress.report(f"Wrote {path.relative_to(ROOT)}")
