"""The tables that an answer has, by the names that `part=` takes. The first is its main table."""

from typing import Literal

CodePart = Literal["cells", "sentences", "topics"]
CommonPart = Literal["themes", "pairs"]
ComparePart = Literal["themes", "scores", "emphasis", "peculiar", "areas", "word for word"]
DistinctivePart = Literal["themes", "pairs"]
ChangesPart = Literal["themes", "new", "dropped", "rising", "falling", "figures"]
GapsPart = Literal["themes", "words"]
GroupsPart = Literal["themes", "test", "trends", "pairs", "rising", "falling"]
ReusePart = Literal["pairs", "passages", "copies", "documents"]
ThemesPart = Literal["themes", "documents", "sentences"]
TopicPart = Literal["documents", "closest", "companions"]
