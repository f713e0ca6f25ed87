"""The few words that a page adds to a puzzle, by language. The translations are model-written."""

from typing import NamedTuple


class Headings(NamedTuple):
    """An empty heading is left out."""

    word_search: str = ""
    name: str = ""
    answers: str = ""
    hidden_message: str = ""
    not_in_grid: str = ""


_TABLE = """
ar|البحث عن الكلمات|الاسم|الحل|الرسالة المخفية|الكلمات المشطوبة غير موجودة في الشبكة.
ca|Sopa de lletres|Nom|Solució|Missatge amagat|Les paraules ratllades no són a la graella.
cs|Osmisměrka|Jméno|Řešení|Tajenka|Přeškrtnutá slova v mřížce nejsou.
da|Find ordene|Navn|Løsning|Skjult besked|Overstregede ord er ikke i gitteret.
de|Wortsuche|Name|Lösung|Versteckte Botschaft|Durchgestrichene Wörter stehen nicht im Gitter.
el|Κρυπτόλεξο|Όνομα|Λύση|Κρυμμένο μήνυμα|Οι διαγραμμένες λέξεις δεν υπάρχουν στο πλέγμα.
en|Word search|Name|Answers|Hidden message|Words that are crossed out are not in the grid.
es|Sopa de letras|Nombre|Solución|Mensaje oculto|Las palabras tachadas no están en la cuadrícula.
fi|Sanasokkelo|Nimi|Ratkaisu|Piiloviesti|Yliviivatut sanat eivät ole ruudukossa.
fr|Mots mêlés|Nom|Solution|Message caché|Les mots barrés ne sont pas dans la grille.
he|תפזורת|שם|פתרון|מסר נסתר|המילים המחוקות אינן מופיעות בתפזורת.
hi|शब्द खोज|नाम|उत्तर|छिपा संदेश|कटे हुए शब्द ग्रिड में नहीं हैं।
it|Crucipuzzle|Nome|Soluzione|Messaggio nascosto|Le parole barrate non sono nella griglia.
ja|ことば探し|名前|答え|隠されたメッセージ|線で消した言葉はマスの中にありません。
ko|낱말 찾기|이름|정답|숨은 메시지|줄을 그은 낱말은 표에 없습니다.
nb|Finn ordene|Navn|Løsning|Skjult melding|Ord som er strøket over, er ikke i rutenettet.
nl|Woordzoeker|Naam|Oplossing|Verborgen boodschap|Doorgestreepte woorden staan niet in het raster.
pl|Wykreślanka|Imię|Rozwiązanie|Ukryte hasło|Przekreślonych słów nie ma w diagramie.
pt|Caça-palavras|Nome|Solução|Mensagem oculta|As palavras riscadas não estão no quadro.
ru|Поиск слов|Имя|Ответы|Скрытое послание|Зачёркнутых слов в сетке нет.
sv|Hitta orden|Namn|Lösning|Dolt meddelande|Överstrukna ord finns inte i rutnätet.
th|ปริศนาหาคำ|ชื่อ|เฉลย|ข้อความที่ซ่อนอยู่|คำที่ขีดฆ่าไม่มีในตาราง
tr|Kelime avı|Ad|Çözüm|Gizli mesaj|Üstü çizili kelimeler tabloda yok.
uk|Пошук слів|Ім’я|Відповіді|Приховане послання|Закреслених слів у сітці немає.
zh|找词游戏|姓名|答案|隐藏的信息|划掉的词不在方格中。
zh-hant|找詞遊戲|姓名|答案|隱藏的訊息|劃掉的詞不在方格中。
"""
HEADINGS = {
    language: Headings(*headings)
    for language, *headings in (line.split("|") for line in _TABLE.strip().splitlines())
}
_SAME_AS = {"no": "nb", "zh-tw": "zh-hant", "zh-hk": "zh-hant", "zh-mo": "zh-hant"}


def headings_in(language: str) -> Headings:
    """The headings for a language tag, which are all empty for a language that has none."""
    parts = language.lower().split("-")
    for tag in ("-".join(parts[:2]), parts[0]):
        if headings := HEADINGS.get(_SAME_AS.get(tag, tag)):
            return headings
    return Headings()
