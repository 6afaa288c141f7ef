"""English words that name no subject in any field, and the small words that stand before a noun. Model-written."""

import numpy as np

from muncoda.analytics.themes.merit import WordKinds
from muncoda.analytics.themes.terms import Writing
from muncoda.data.text import Vocabulary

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
able different main major key general single whole said say says told think know want get go come make take previous
preceding following current present recent overall special specific relevant various certain favorable favourable fellow
distinguished wide equivalent
"""
# These may be part of a subject ("water quality"), and say too little alone.
_VAGUE = """
ability access account achievement addition advantage agency agenda agreement ambition analysis application appointment
arrangement assessment assistance association assumption attention authority availability balance board body break
capacity character choice citizen class collection commission committee community company component concept concern
conference consideration content contribution control cooperation cost council course data demand department destruction
development difference direction discussion distribution district division element emphasis establishment estimate
evaluation evidence exchange expansion experience extent feature field finding focus function goal government growth
head improvement incident indicator individual influence institution intensity interest involvement knowledge lack life
limit line link loss management material mechanism meeting message methodology ministry mission model movement name
nature object office officer operation order organization output participation partner party pattern performance policy
position potential power practice predecessor preparation presence pressure principle procedure product production
profile projection promotion property proposal protection provision quality quantity recommendation record relation
relationship replacement reporting request requirement resolution resource respect response responsibility review risk
rule scenario scheme scope sense series service session set site society spirit standard state status strength structure
study subject supply surface task territory test tool topic transfer treatment variety version volume word work
"""
# These have several senses, or leave the reader asking "of what?". Their sentences may be alike, but they are no names.
_UNCLEAR = """
accident accord act administration advance advice aid alliance allegation alternative amendment announcement appeal
approval argument asset attack attempt attitude award awareness ball band bar barrier base battle bid bill block bond
boundary branch burden call camp campaign cap capability capital card cell chain chair challenge channel charge check
circle claim club code column command competition complaint compliance confidence connection consensus consultation
consumption contact convention conversion coordination core corner count cover coverage credit crisis criticism cross
crowd cut cycle damage danger deal debate declaration decline defeat degradation delay delivery deposit design device
dialogue disaster dispute diversity division doubt draft draw drive drop duty efficiency emergency engagement entry
equipment error exposure facility failure fall fear fight file final fine flow force foundation fund game gap gain
generation grant ground guidance guideline hearing hit hope host identity ideology image incentive income independence
index industry initiative injustice input inquiry instrument integration integrity interference intervention inventory
investigation investment key kick label land launch lead leader leadership letter load location mandate margin mark
market match measurement medium mode monitoring motion negotiation net network neutrality norm obligation offer opening
opposition origin package panel pass path payment penalty permit pitch planning plant platform play pledge politics pool
port post press prevention promise prospect race reaction recognition recovery reform regime register release relief
replay representation reserve restriction return revenue round route run saving scene score screen season seat seed
settlement shift shock shot sign signal sink solidarity speech speed spot stability staff stake stakeholder stand stock
storage store stream stress strike struggle summit supplier survey suspension talk team technique technology tension tie
title tour track transformation transition trial try turn uncertainty union unity variability variation victim victory
visit voice warning wave win window wing yield
"""
_ADJECTIVE_ENDINGS = ("ous", "ful", "less", "able", "ible", "ive", "ical", "ional", "ural", "tial", "cial", "ed", "ly")
_BEFORE_NOUNS = """
a an the of in on for from with against about by at into under through over between our their its his her my your this
these those
"""


def word_kinds(vocabulary: Vocabulary, writing: Writing, language: str) -> WordKinds:
    """German's capitals tell its nouns. The words of other languages are judged by their use alone."""
    unknown = np.zeros(len(vocabulary), bool)
    if language == "german":
        kept = writing.word >= 0
        votes = np.array([1 if form[:1].islower() else -1 for form in writing.forms])[writing.form[kept]]
        return WordKinds(unknown, unknown, unknown, np.bincount(writing.word[kept], votes, len(vocabulary)) > 0)
    if language != "english":
        return WordKinds(unknown, unknown, unknown, unknown)
    general, vague, unclear = (frozenset(words.split()) for words in (_GENERAL, _VAGUE, _UNCLEAR))
    return WordKinds(
        general=np.array([own[0] in general for own in vocabulary.spellings], bool),
        vague=np.array([not vague.isdisjoint(own) for own in vocabulary.spellings], bool),
        unclear=np.array([_is_unclear(own, unclear) for own in vocabulary.spellings], bool),
        no_noun=np.array([_is_adjective(own) for own in vocabulary.spellings], bool),
    )


def _is_unclear(spellings: list[str], listed: frozenset[str]) -> bool:
    """So is a word that is mostly a participle, as "imported" is and "watershed" is not."""
    word = spellings[0]
    is_participle = word.endswith("ed") and f"{word}s" not in spellings
    return is_participle or not listed.isdisjoint([*spellings, word.removesuffix("s")])


def _is_adjective(spellings: list[str]) -> bool:
    """By its ending, unless it has a plural, as "incentive" has."""
    word = spellings[0]
    return len(word) > 6 and word.endswith(_ADJECTIVE_ENDINGS) and not any(own.endswith("s") for own in spellings[1:])


def before_nouns(language: str, small_words: frozenset[str]) -> frozenset[str]:
    """In other languages, any small word may be one."""
    return frozenset(_BEFORE_NOUNS.split()) if language == "english" else small_words
