"""English words that name no subject in any field, and the small words that stand before a noun. Model-written."""

_GENERAL = """
time times year years month months week weeks day days hour hours minute minutes moment moments decade decades century
centuries period periods date dates today tonight tomorrow yesterday morning afternoon evening night weekend future past
beginning start end term terms phase phases stage stages timeframe frame january february march april june july august
september october november december monday tuesday wednesday thursday friday saturday sunday spring summer autumn winter
two three four five six seven eight nine ten eleven twelve twenty hundred hundreds thousand thousands million millions
billion billions trillion trillions first second third fourth fifth last next half quarter percent percentage cent
capita annum number numbers amount amounts total totals average rate rates level levels degree degrees share shares
proportion range scale size value values unit units increase increases decrease decreases rise reduction reductions
trend trends north south east west northern southern eastern western centre center top bottom side sides area areas
place places region regions zone zones world country countries nation nations table tables figure figures fig page pages
section sections chapter chapters paragraph paragraphs annex annexes appendix article articles item items list box
source sources note notes reference references summary introduction conclusion conclusions background overview
description document documents report reports statement statements comment comments thing things way ways kind kinds
type types sort form forms part parts bit lot case cases fact facts matter matters issue issues question questions
answer answers point points aspect aspects element elements factor factors example examples detail details reason
reasons result results outcome outcomes effect effects impact impacts consequence consequences situation situations
circumstances condition conditions context basis purpose purposes role roles view views idea ideas problem problems
challenge challenges opportunity opportunities solution solutions option options chance chances threat threats need
needs effort efforts action actions activity activities measure measures step steps approach approaches process
processes method methods means use uses change changes progress success benefit benefits importance priority priorities
objective objectives aim aims target targets plan plans program programs programme programmes project projects
initiative initiatives strategy strategies framework frameworks system systems sector sectors category categories group
groups event events decision decisions support implementation information commitment commitments vision people person
persons man men guy guys lad lads folks member members friend friends ladies gentlemen colleagues sir madam excellency
excellencies thanks congratulations good great big small large little high low new old long short important possible
able different main major key general single whole said say says told think know want get go come make take
"""
_BEFORE_NOUNS = """
a an the of in on for from with against about by at into under through over between our their its his her my your this
these those
"""


def general_words(language: str) -> frozenset[str]:
    """None are listed for other languages."""
    return frozenset(_GENERAL.split() if language == "english" else ())


def before_nouns(language: str, small_words: frozenset[str]) -> frozenset[str]:
    """In other languages, any small word may be one."""
    return frozenset(_BEFORE_NOUNS.split()) if language == "english" else small_words
