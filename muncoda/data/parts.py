"""The tables that an answer has, by the names that `part=` takes. The first is its main table."""

from typing import Literal

ComparePart = Literal["themes", "scores", "peculiar", "word for word"]
ChangesPart = Literal["new", "dropped", "rising", "falling", "figures"]
CodePart = Literal["cells", "sentences", "topics"]
GroupsPart = Literal["pairs", "test", "rising", "falling"]
ReusePart = Literal["pairs", "passages", "copies", "documents"]
ThemesPart = Literal["themes", "documents", "sentences"]
TopicPart = Literal["documents", "closest", "companions"]
