"""The tables that an answer has, by the names that `part=` takes. The first is its main table."""

from typing import Literal

ComparePart = Literal["themes", "scores", "peculiar", "word for word"]
ChangesPart = Literal["new", "dropped", "rising", "falling", "figures"]
GroupsPart = Literal["pairs", "test", "rising", "falling"]
<<<<<<< Updated upstream
ThemesPart = Literal["themes", "documents", "sentences"]
=======
ReusePart = Literal["pairs", "passages", "copies", "documents"]
>>>>>>> Stashed changes
TopicPart = Literal["documents", "closest", "companions"]
