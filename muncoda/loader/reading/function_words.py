"""The function words of languages other than English."""

import unicodedata
from functools import cache

from muncoda.loader.reading.cleaning import clean

# Snowball's lists, as NLTK extended them and bm25s ships them. They are the purest, and cover these languages.
_SNOWBALL = frozenset(
    {"danish", "dutch", "french", "german", "italian", "norwegian", "portuguese", "russian", "spanish", "swedish"}
    | {"turkish"}
)
# Stopwords ISO has the rest. Its longest lists came from word counts, and most of their long words are content.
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
    "italian": "stato stati",
    "polish": "kierunku lat roku sposób",
    "romanian": "acord drept frumos mare nevoie noroc nou timp vreme zi",
    "spanish": "estado estados sentido sentidos sentida sentidas siente sentid sintiendo",
}
_MISSING = {
    "arabic": "إلا أيضا أنه أنها بأن وأن وإن والتي والذي وذلك وهذا وهذه وعلى وإلى ومع وعن وكذلك وما تلك هؤلاء ليس لذلك "
    "حيث تكون يتم",
    "french": "a afin ainsi aussi car cela celle celles celui cet cette ceux chaque comme depuis donc dont elles entre "
    "être avoir leurs lors où parmi plus quel quelle sans selon si sous tous tout toute toutes très vers",
    "german": "sowie wurde wurden sowohl dabei deren daher",
    "nepali": "र को का की मा ले लाई बाट छ छन् हो पनि यो त्यो यस उनी हामी म तर वा भने थियो भएको लागि सँग नै एक",
    "russian": "также это этих этого который которая которые которых которое является были",
    "serbian": "а али би био била било да до за и из или је још као који која које на не није о од по са се су та то "
    "у ће што смо сам ми они ово",
    "spanish": "así cada cuales dicha dicho hacia mediante según ser sido tras",
    "tamil": "ஒரு மற்றும் இந்த அந்த இது அது என்று என என்ற உள்ள அவர் நான் நாம் அவர்கள் அல்லது ஆனால் மேலும் போது வரை",
    "yiddish": "און די דער דאָס דעם אַ אַן אין פֿון צו איז ניט נישט מיט אויף ער זי עס זיי איך מיר האָט װאָס אַז זיך",
}


@cache
def listed(language: str, code: str) -> frozenset[str]:
    """A language's articles, pronouns, prepositions, conjunctions and auxiliaries, in lower case."""
    if language in _SNOWBALL:
        from bm25s import stopwords

        words = set(getattr(stopwords, f"STOPWORDS_{language.upper()}"))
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
