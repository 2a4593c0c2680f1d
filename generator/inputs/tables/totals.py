"""The words that label a total, under a word list or a typed deck."""

import re

TOTAL = re.compile(
    r"(?:grand |sub-?|sous-|zwischen)?(?:totals?|totale|totaal|totalt|summe|gesamt\w*|insgesamt)"
    r"\b.*|sum|suma|summa|somme|somma|soma|count|anzahl|razem|celkem|összesen|yhteensä|toplam"
    r"|i alt|итого|всего|разом|σύνολο|المجموع|合計|合计|総計|总计|總計|小計|小计|합계",
    re.IGNORECASE,
)
