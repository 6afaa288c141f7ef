"""Corpora of other sizes, made from the real ones."""

import random
import shutil
from pathlib import Path

import muncoda


def two_documents(corpora: Path, folder: Path) -> None:
    folder.mkdir()
    for path in sorted((corpora / "sotu40").iterdir())[:2]:
        shutil.copy(path, folder)


def ten_times(corpora: Path, folder: Path) -> None:
    """Each climate plan with nine times its words again, in sentences drawn from all plans and the UN speeches.

    No document gets a sentence twice, since a repeat would not be counted.
    """
    plans, rng = muncoda.read(corpora / "climate75").files, random.Random(0)
    pool = sorted({s for file in (*plans, *muncoda.read(corpora / "un2010s").files) for s in file.sentences.text})
    folder.mkdir()
    for file in plans:
        sentences = list(file.sentences.text)
        wanted = 9 * sum(sentence.count(" ") + 1 for sentence in sentences)
        for sentence in rng.sample(pool, min(len(pool), 20 * len(sentences))):
            if wanted <= 0:
                break
            sentences.append(sentence)
            wanted -= sentence.count(" ") + 1
        (folder / file.path).write_text("\n\n".join(sentences), encoding="utf-8")
