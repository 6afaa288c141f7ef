"""The built-in stop words: function words only, so that no subject is lost."""

_ENGLISH = """
a an the this that these those such
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
it its itself they them their theirs themselves oneself one ones
who whom whose which what whoever whatever whichever when whenever where wherever why how whether
all another any both each either every few fewer less least many more most much neither no none other others own same
several some enough anybody anyone anything anywhere everybody everyone everything everywhere nobody nothing nowhere
somebody someone something somewhere somehow sometimes somewhat
about above across after against along alongside amid amidst among amongst around as at before behind below beneath
beside besides between beyond by despite down during except for from in inside into like near of off on onto out outside
over per since through throughout till to toward towards under underneath unlike until unto up upon versus via with
within without according regarding including
and but or nor so yet although because if unless than then though whereas while whilst once lest
am is are was were be been being have has had having do does did doing done
can cannot could may might must shall should will would ought
not again almost already also always else even ever further furthermore hence here hereby herein however indeed instead
just likewise meanwhile moreover namely never nevertheless nonetheless now often only otherwise perhaps quite rather
still there thereafter thereby therefore therein thereof thus together too very well whereby wherein yes
etc eg ie et al re mr mrs ms
"""


def stop_words(language: str) -> frozenset[str]:
    """The words that are dropped by default in this language."""
    if language == "english":
        return frozenset(_ENGLISH.split())
    from muncoda.loader.reading.languages import function_words

    return function_words(language)
