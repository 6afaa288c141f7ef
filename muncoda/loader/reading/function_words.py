"""The function words of languages other than English."""

import unicodedata
from functools import cache

from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.written_lists import WRITTEN

# Stopwords ISO has the languages that are not written out.
# Its longest lists came from word counts, and most of their long words are content.
_LONGEST = {"chinese": 2, "finnish": 5, "greek": 6, "hungarian": 5, "indonesian": 6, "persian": 4}

_CONTENT = {
    "arabic": "اثر اطار اعادة اعلنت اكد الاخيرة الذاتي السابق الماضي المقبل الوقت اليوم امس ايار ايام باسم برس تبدّل "
    "تحوّل حار زيارة سنة سنوات شخصا شرع صباح صفر طاق عام عاما عامة عدد عين قوة لقاء للامم لوكالة مايو مساء مليار مليون "
    "نهاية وقف يوم",
    "chinese": "人 人们 光 区 地 大 好 小 年 当地 本地 结果 替代",
    "czech": "clanek clanku clanky článek článku články den design dobrý email nove novy nové nový strana tema téma "
    "tipy večer zpravy zprávy",
    "finnish": "aika aikaa ajan apu asia asiaa asian asiat hyvä hyvät hyviä hyvää kukka pieni suuri uusi uusia uutta "
    "uuden uudet vuosi",
    "hindi": "घर वर्ग",
    "hungarian": "cikk év évben éve évek éves évi évvel jó nagy napot új újabb úr urak",
    "indonesian": "bapak baru besar bulan cara hari ibu jumlah kasus kecil masa pihak tahun tempat tinggi umum waktu",
    "polish": "kierunku lat roku sposób",
    "romanian": "acord drept frumos mare nevoie noroc nou timp vreme zi",
}
_MISSING = {
    "arabic": "إلا أيضا أنه أنها بأن وأن وإن والتي والذي وذلك وهذا وهذه وعلى وإلى ومع وعن وكذلك وما تلك هؤلاء ليس لذلك "
    "حيث تكون يتم",
    "greek": "είναι ήταν είμαι είμαστε έχει έχουν έχουμε είχε είχαν κάθε αυτός αυτή αυτό αυτοί αυτές αυτά αυτού "
    "αυτής αυτών αυτόν αυτήν αυτούς ένας ένα μια μία ενός μιας από όπως όταν ότι όμως όλα όλοι όλες οποίος οποία "
    "οποίο οποίοι οποίες οποίων πρέπει μπορεί επίσης χωρίς μεταξύ μας σας τους τις της στις στους στα",
    "nepali": "र को का की मा ले लाई बाट छ छन् हो पनि यो त्यो यस उनी हामी म तर वा भने थियो भएको लागि सँग नै एक",
    "serbian": "а али би био била било да до за и из или је још као који која које на не није о од по са се су та то "
    "у ће што смо сам ми они ово",
    "tamil": "ஒரு மற்றும் இந்த அந்த இது அது என்று என என்ற உள்ள அவர் நான் நாம் அவர்கள் அல்லது ஆனால் மேலும் போது வரை",
    "yiddish": "און די דער דאָס דעם אַ אַן אין פֿון צו איז ניט נישט מיט אויף ער זי עס זיי איך מיר האָט װאָס אַז זיך",
}


@cache
def listed(language: str, code: str) -> frozenset[str]:
    """A language's articles, pronouns, prepositions, conjunctions and auxiliaries, in lower case."""
    if language in WRITTEN:
        words = set(WRITTEN[language].split())
    else:
        words = {word for word in commonest(code) if len(word) <= _LONGEST.get(language, 30)}
    if language == "arabic":  # most text is written without vowel marks
        words |= {"".join(c for c in word if not unicodedata.combining(c)) for word in words}
    if language == "romanian":  # the list has cedillas where today's spelling has commas
        words |= {word.replace("ş", "ș").replace("ţ", "ț") for word in words}
    words = words.union(_MISSING.get(language, "").split()).difference(_CONTENT.get(language, "").split())
    return frozenset(map(clean, words)) - {""}


@cache
def commonest(code: str) -> frozenset[str]:
    """The Stopwords ISO list for an ISO 639-1 code, which is quick to load and holds some content words."""
    import stopwordsiso

    words = stopwordsiso.stopwords("hr" if code == "sr" else code)
    if code == "lt":  # this list was published in the wrong encoding
        words = {word.translate(str.maketrans("àèæëáðøûþ", "ąčęėįšųūž")) for word in words}
    return frozenset(words)
