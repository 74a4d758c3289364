"""The order in which options are shown.

Leaving options in order does little harm, and shuffling "both A and C" makes it wrong. So where
a text may refer to an option, it is taken to.
"""

import random
import re

from desktop_elo.domain.question import Option, Question

_TRUE_FALSE = (
    "true false, yes no, verdadero falso, vrai faux, wahr falsch, richtig falsch, vero falso, "
    "verdadeiro falso, waar onwaar, juist onjuist, prawda fałsz, sant falskt, doğru yanlış, "
    "benar salah, đúng sai, верно неверно, да нет, σωστό λάθος, صح خطأ, صحيح خطأ, نعم لا, "
    "נכון לא נכון, 对 错, 正确 错误, 是 否, はい いいえ, 참 거짓, sí no, oui non, ja nein"
)
_PAIRS = {frozenset(pair.split(" ", 1)) for pair in _TRUE_FALSE.split(", ")}

_AND = (
    "and|or|nor|but not|y|o|e|ni|et|ou|und|oder|noch|ed|nem|né|en|of|i|lub|oraz|och|eller|og|ve|"
    "veya|dan|atau|và|hoặc|и|или|та|και|أو|و|או|ו|और|和|与|與|及|或|と|または|와|과|및"
)
_NOUN = (
    "options?|answers?|choices?|alternatives?|responses?|opci[oó]n(?:es)?|respuestas?|"
    "alternativas?|incisos?|réponses?|propositions?|choix|antwort(?:en)?|optionen|rispost[ae]|"
    "opzion[ei]|respostas?|opç(?:ão|ões)|letra|antwoord(?:en)?|opties?|odpowied(?:ź|zi)|svar|"
    "seçenek|jawaban|pilihan|đáp án|phương án|ответы?|варианты?|الإجابة|الخيار|תשובה|תשובות"
)
_UNSPACED_NOUN = "选项|選項|答案|故选|選択肢|正解|정답|보기"
_IS = "is|are|es|son|est|sont|ist|sind|è|sono|é|são|là|是|为|は|은"
_RIGHT = r"(?:in)?corr?ec?t\w*|corrett[ae]|right|wrong|richtige?n?|falsch|juist|đúng|sai|верн\w+"
_FILLER = (
    f"{_AND}|{_NOUN}|{_IS}|{_RIGHT}|both|only|either|neither|all|none|just|not|the|above|true|"
    "false|ambas|ambos|s[oó]lo|solamente|tanto|como|las?|los|verdader[ao]s?|ciertas?|falsas?|les?|"
    "seule?s?|seulement|vraies?|beide|nur|sowohl|als|auch|weder|entrambe|sia|che|vere|apenas|"
    "somente|as|estão|zowel|alleen|zijn|cả|đều|chỉ|оба|только|كل|من|فقط|معا|都|均|对|正确|両方|の|모두"
)
_LATIN = r"(?<![A-Za-zÀ-ž0-9_'’\\])"
_END = r"(?![A-Za-zÀ-ž0-9_'’])"

_ABOVE = (
    r"\b(?:all|none|both|neither|any|either|each)\b.{0,25}"
    r"\b(?:above|below|these|those|them|preceding|previous|foregoing|listed|mentioned)\b",
    r"^(?:all|none|both|neither)(?: (?:of |the )*(?:answers?|options?|choices?|others?))?"
    r"(?: (?:are|is) (?:correct|true|right|wrong|false|incorrect))$|^(?:both|neither)$",
    r"\b(?:all|none) of the (?:other )?(?:answers|options|choices)\b",
    r"\b(?:tod[ao]s|ningun[ao]?|ambas|nenhuma?)\b.{0,30}"
    r"\b(?:anterior(?:es)?|acima|ellas|estas|correc?tas?|verdaderas?|falsas|ciertas?)\b",
    r"\b(?:toutes|tous|aucune?)\b.{0,30}\b(?:ci-dessus|précédente?s?|réponses?|propositions?)\b",
    r"\b(?:alle|alles|keine[rs]?|nichts|beide)\b.{0,30}"
    r"\b(?:oben|obigen?|genannten?|antworten|aussagen|davon|richtig|bovenstaande|antwoorden)\b",
    r"\b(?:tutt[ei]|nessun[ao]|entrambe)\b.{0,30}\b(?:precedenti|sopra|risposte|queste|altre)\b",
    r"\bgeen van\b|\b(?:wszystkie|żadn[ae])\b.{0,25}(?:powyższ|odpowiedzi|wymienion)",
    r"\b(?:alla|inget|ingen|alle)\b.{0,20}\b(?:ovan\w*|oven\w*)|\b(?:hepsi|hiçbiri)\b",
    r"\b(?:semua|tidak ada)\b.{0,25}\b(?:di ?atas|benar|salah)\b",
    r"(?:tất cả|cả \w+|không có).{0,30}\b(?:trên|đều đúng|đều sai|nào đúng)\b",
    r"\b(?:вс[её]|усі|ни|ничего|нет|жодн\w+)\b.{0,25}(?:перечисл|выше|ответ|вариант|перелічен)",
    r"(?:όλα|κανένα|τίποτα).{0,15}παραπάνω|(?:ما|مما) (?:سبق|ذكر)|الإجابات|همه موارد|هیچ ?کدام",
    r"כל התשובות|אף (?:תשובה|אחת)|उपरोक्त|उपर्युक्त|इनमें से कोई|ถูกทุกข้อ|ไม่มีข้อ",
    r"(?:以上|上述|上記).{0,6}(?:都|均|皆|全|すべて|いずれ|どれ)",
    r"いずれでもない|위의? (?:모두|모든)|정답 없음",
)
_CATCH_ALL = "|".join(_ABOVE)

# These stay text, which `re` compiles on first use: a launch would wait 20 ms for all of them.
_LETTER = rf"{_LATIN}\(?[A-H]\)?{_END}"
_SMALL = rf"(?:\(?[a-h]\)|[b-h]{_END}|a(?=[.,]|$| (?:{_AND}|{_IS}) ))"
_LETTER_PAIR = rf"{_LETTER}(?:,| ?(?:{_AND}|&) ?) ?{_LETTER}"
_NAMED = (
    rf"(?i:\b(?:{_NOUN}))(?: (?:#|no\. )?[1-9](?![.,]?\d)\b"
    rf"|(?i: {_RIGHT})?(?i: (?:{_IS})(?: la| a)?)?:? [\"“*]*(?:{_LETTER}|{_SMALL}|[А-Д]\b))"
    rf"|(?:{_UNSPACED_NOUN})(?:{_IS})?[:： ]*{_LETTER}"
    rf"|{_LETTER}(?:选项|選項|项|(?i: (?:{_IS}) (?:the )?(?:{_RIGHT})\b))"
    r"|(?i:\b(?:first|second|third|fourth|fifth|last|previous|next) (?:two |three )?"
    r"(?:option|answer|choice)s?\b)"
)
_NAMING_WORD = f"{_NOUN}|{_UNSPACED_NOUN}|项|{_RIGHT}"

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|&nbsp;")
_CJK = r"\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3"
_WORD = re.compile(rf"[{_CJK}]+|و(?=\w)|\d+|[^\W\d_{_CJK}]+|[^\w\s,.;:()&/、，。+-]")
_LABEL = re.compile(r"\(?[A-Ha-h]\)|[A-Ha-h]\.\s")
_BARE_LETTERS = {" ".join("ABCDEFGH"[:count]) for count in range(2, 9)}
_ARITHMETIC = re.compile(r"[-+/]|\d\.\d|\d[a-z]")
_OPERATION = re.compile(r"\b[A-Ha-h]\)? ?(?:[∩∪⊂⊆∧∨×·÷−*=<>\\]| U ) ?\(?[A-Ha-h]\b")
_FORMULA = re.compile(r"[A-Ha-h() ]+(?:[-+/][A-Ha-h() ]+)+")
_ALNUM = r"[A-Za-zÀ-ÖØ-öø-ž\d]"
# Whatever names an option has one of these, and looking for them is ten times as quick.
_MAY_NAME = re.compile(rf"(?<!{_ALNUM})(?:[A-Ha-hА-Д1-9](?!{_ALNUM})|(?i:option|answer|choice))")
_ALPHABETS = ("abcdefgh", "абвгд", "أبجد", "אבגד", "123456789")


def keeps_order(question: Question) -> bool:
    """Whether the options must be shown as the author wrote them."""
    if not question.shuffle:
        return True
    texts = [_bare(option.text) for option in question.options]
    if frozenset(text.casefold() for text in texts) in _PAIRS:
        return True
    if all(map(_LABEL.match, texts)) or " ".join(texts).upper() in _BARE_LETTERS:
        return True
    stem = _bare(question.stem)
    others = [question.explanation, question.hint, *(o.feedback for o in question.options)]
    wording = (stem, *texts, *map(_bare, filter(None, others)))
    if any(map(_names_option, filter(_MAY_NAME.search, wording))):
        return True
    # "A and B" in every option is about the stem's own A and B: sets, columns or statements.
    if any(map(_OPERATION.search, texts)):  # Beside "A ∩ B", "A - B" too is a formula.
        texts = ["" if _FORMULA.fullmatch(text) else text for text in texts]
    lists = [_lists_options(t, len(texts)) or bool(re.search(_LETTER_PAIR, t)) for t in texts]
    return any(lists) and not all(lists)


def arrange(question: Question, rng: random.Random) -> tuple[Option, ...]:
    """The options in the order to show. Pinned ones and "all of the above" stay in place."""
    if keeps_order(question):
        return question.options
    options = list(question.options)
    # "All of the above" speaks of what precedes it, so nothing may move past it.
    stretches: list[list[int]] = [[]]
    for place, option in enumerate(options):
        if _is_catch_all(option.text):
            stretches.append([])
        elif not option.pinned:
            stretches[-1].append(place)
    for places in stretches:
        for place, taken in zip(places, rng.sample(places, len(places)), strict=True):
            options[place] = question.options[taken]
    return tuple(options)


def stays_in_place(option: Option) -> bool:
    return option.pinned or _is_catch_all(option.text)


def _bare(text: str) -> str:
    return " ".join(_TAG.sub(" ", text).split()).rstrip(".。")


def _names_option(text: str) -> bool:
    return bool(re.search(_NAMING_WORD, text.lower()) and re.search(_NAMED, text))


def _is_catch_all(text: str) -> bool:
    text = _bare(text)
    return len(text) < 90 and bool(re.search(_CATCH_ALL, text.lower()))


def _lists_options(text: str, count: int) -> bool:
    """Such as "both b and c" or "1 y 2 son correctas": labels, and words that join them."""
    words = _WORD.findall(text.casefold()) if len(text) < 90 else []
    letters = {word for word in words if len(word) == 1}
    for alphabet in _ALPHABETS if letters else ():
        labels = letters.intersection(alphabet[:count])
        joints = [word for word in words if word not in labels]
        if not labels or not all(re.fullmatch(_FILLER, word) for word in joints):
            continue
        if (joints and not _ARITHMETIC.search(text)) if alphabet.isdigit() else words[1:]:
            return True
    return False
