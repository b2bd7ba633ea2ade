# German. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: '(?<!\d )(?<!\d)(?:in )?(?:teur|t€|tsd\.? ?(?:€|euro?))|in tausend|in tsd'
  millions: '(?<!\d )(?<!\d)(?:in )?mio\.? ?(?:€|euro?)|in millionen|in mio'
  billions: '(?<!\d )(?<!\d)(?:in )?mrd\.? ?(?:€|euro?)|in milliarden|in mrd'
  standing_note: 'alle (?:beträge|angaben) in'
  period: 'geschäftsjahre?|jahr|zum|stand|angepasst'
  change: 'veränderung(?:en)?|abweichung'
  notes: 'anhang|anm\.'
  not_a_year: 'quartal\w*|halbjahr\w*|prognose'
  lead_in: 'folgt|folgende\w*'
  unfinished: 'und|oder|der|des|aus|für|von'
  total: 'summe|gesamt\w*|insgesamt|bilanzsumme'
  measure: '\w*(?:umsatz|erlöse|erträge|ergebnis|überschuss|gewinn|verlust|aufwand|aufwendungen|kosten|steuern)|\w*(?:forderungen|verbindlichkeiten|rückstellungen|schulden|vermögen|vermögenswerte|kapital|abschreibungen)|vorräte|sachanlagen|zahlungsmittel|bilanzsumme|cashflow|mitarbeiter\w*'
  vague: 'davon|sonstige$|übrige$'
  remainder: 'sonstige\w*|übrige\w*'
  movement: 'veränderung(?:en)?|zunahme|abnahme'
  carried: '\w*kapital|\w*rücklagen?|zahlungsmittel|stand|\w*rückstellungen'
  opening: 'anfang\w*|beginn'
  counted: 'anzahl|aktien|mitarbeiter\w*|beschäftigte'
  per_share: 'je aktie'
  rate: 'je|pro|\w*quote|\w*marge|durchschnitt\w*'
  percentage: '\w*(?:quote|marge|rendite|satz)'
  outflow: '\w*(?:aufwand|aufwendungen|kosten|auszahlungen|abschreibungen)'
  either_way: '\w*(?:erträge|ergebnis)'
  revenue: 'umsatz(?:erlöse)?'
  balance_sheet: '(?:konzern-?)?bilanz'
  income_statement: '(?:konzern-?)?gewinn- und verlustrechnung'
  cash_flow_statement: '(?:konzern-?)?kapitalflussrechnung'
  annual_report: 'geschäftsbericht'
  company: 'ag|se|gmbh|kgaa'
  legal_form: 'ag|se|gmbh|kgaa'

annual_report: 'Geschäftsbericht {{ year }} von {{ company }}'
annual_reports: 'Geschäftsberichte {{ years }} von {{ company }}'
in_quotes: '„{{ text }}“'
in_section: '{{ item }} unter {{ text }}'
in_total: '{{ item }} in der Aufgliederung von {{ text }}'
in_heading: '{{ item }} im Abschnitt {{ text }}'
in_balance_sheet: '{{ item }} in der Bilanz'
in_income_statement: '{{ item }} in der Gewinn- und Verlustrechnung'
in_cash_flow_statement: '{{ item }} in der Kapitalflussrechnung'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} und {{ second }}'

money: '{{ number }} {{ currency }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['Tsd.', 'Mio.', 'Mrd.']
percentage: '{{ number }} %'
agreement: 'ja'

ask_value:
  - 'Welchen Wert hat der Posten {{ item }} für {{ year }}? Quelle: {{ report }}.'
  - 'Ich brauche die Zahl für {{ year }} beim Posten {{ item }}. Grundlage: {{ report }}.'
ask_growth:
  - 'Um wie viel Prozent hat sich der Posten {{ item }} von {{ start }} auf {{ year }} verändert? Quelle: {{ report }}.'
  - 'Wie hoch war die Wachstumsrate beim Posten {{ item }} von {{ start }} auf {{ year }}? Grundlage: {{ report }}.'
ask_difference:
  - 'Um welchen Betrag hat sich der Posten {{ item }} von {{ start }} auf {{ year }} verändert? Quelle: {{ report }}.'
  - 'Wie groß ist die absolute Veränderung beim Posten {{ item }} zwischen {{ start }} und {{ year }}? Grundlage: {{ report }}.'
ask_share:
  - 'Welchen Anteil hatte {{ item }} im Jahr {{ year }} an {{ total }}? Quelle: {{ report }}.'
  - 'Wie viel Prozent von {{ total }} entfielen {{ year }} auf {{ item }}? Grundlage: {{ report }}.'
ask_margin:
  - 'Berechne {{ item }} in Prozent von {{ total }} für {{ year }}. Quelle: {{ report }}.'
  - 'Wie hoch war {{ year }} die Quote von {{ item }} zu {{ total }}? Grundlage: {{ report }}.'
ask_series:
  - 'Nenne den Posten {{ item }} für jedes Jahr von {{ start }} bis {{ year }}. Quellen: {{ reports }}.'
  - 'Wie hat sich der Posten {{ item }} von {{ start }} bis {{ year }} Jahr für Jahr entwickelt? Grundlage: {{ reports }}.'
ask_best_year:
  - 'In welchem Jahr wuchs der Posten {{ item }} am stärksten, wenn man die Zahlen von {{ start }} bis {{ year }} nimmt, und um wie viel Prozent? Quellen: {{ reports }}.'
  - 'Nimm den Posten {{ item }} von {{ start }} bis {{ year }}. Welches Jahr hatte die höchste Wachstumsrate, und wie hoch war sie? Grundlage: {{ reports }}.'
ask_highest:
  - 'Welches Unternehmen hat im jeweils letzten Berichtsjahr den höchsten Wert beim Posten {{ item }}, und mit welchem Abstand? Quellen: {{ reports }}.'
  - 'Vergleiche den Posten {{ item }} im jeweils letzten Berichtsjahr. Wer liegt vorn, und um welchen Betrag? Grundlage: {{ reports }}.'
ask_agree:
  - 'Stimmen die beiden Berichte beim Posten {{ item }} für {{ year }} überein? Falls nicht, was nennt jeder? Quellen: {{ reports }}.'
  - 'Ist die Zahl für {{ year }} beim Posten {{ item }} in beiden Berichten gleich? Falls nicht, nenne die alte und die neue. Grundlage: {{ reports }}.'

give_value: 'Nenne die Zahl mit Einheit, oder „nicht angegeben“, wenn der Bericht sie nicht enthält.'
give_growth: 'Nenne einen Prozentsatz, bei einem Rückgang mit Minuszeichen.'
give_difference: 'Nenne den Betrag mit Einheit, bei einem Rückgang mit Minuszeichen.'
give_series: 'Nenne die Zahlen mit Einheit, vom frühesten Jahr an, durch Semikolons getrennt.'
give_best_year: 'Nenne das Jahr, ein Semikolon und den Prozentsatz.'
give_highest: 'Nenne das Unternehmen oder den Titel seines Berichts, ein Semikolon und den Abstand zum nächsten mit Einheit.'
give_agree: 'Antworte mit „ja“, oder nenne beide Zahlen mit Einheit, die des früheren Berichts zuerst, durch ein Semikolon getrennt.'
rule_rounding: 'Runde den Prozentsatz auf eine Nachkommastelle.'

note_figure: 'Für {{ year }} sind das {{ figure }}.'
note_years: 'Die Tabelle hat keine Spalte für {{ year }}.'

source_statement: 'der Tabelle {{ heading }} in {{ report }}'
source_heading: 'dem Abschnitt {{ heading }} in {{ report }}'
prose_source:
  - 'Das ergibt sich aus der Zeile {{ label }} in {{ source }}.'
  - 'Grundlage ist die Zeile {{ label }} in {{ source }}.'
prose_sources: 'Die Zahlen stehen in den Zeilen {{ label }} und {{ total }} in {{ source }}.'
prose_thousands: 'Die Zahlen sind dort in Tausend angegeben und hier ausgeschrieben.'
prose_converted: 'Die Berichte verwenden verschiedene Einheiten, daher sind die Zahlen in die größere umgerechnet und gerundet.'
prose_outflow: 'Der Posten steht dort mit negativem Vorzeichen, weil er ein Abfluss oder Abzug ist.'
prose_value:
  - 'Für {{ year }} beträgt der Posten {{ item }} {{ answer }}.'
  - 'Der Bericht weist für {{ year }} beim Posten {{ item }} {{ answer }} aus.'
prose_previous: 'Für {{ year }} waren es {{ figure }}.'
prose_absent: 'Die Zeile {{ label }} in {{ source }} umfasst nur {{ years }}. Für {{ year }} wäre ein früherer Bericht nötig.'
prose_rise:
  - 'Der Posten {{ item }} stieg um {{ answer }}, von {{ old }} im Jahr {{ start }} auf {{ new }} im Jahr {{ year }}. Die Rechnung: {{ sum }}.'
  - 'Es ist ein Anstieg um {{ answer }}: {{ item }} lag {{ start }} bei {{ old }} und {{ year }} bei {{ new }}. Die Rechnung: {{ sum }}.'
prose_fall: 'Der Posten {{ item }} sank von {{ old }} im Jahr {{ start }} auf {{ new }} im Jahr {{ year }}, eine Veränderung von {{ answer }}. Die Rechnung: {{ sum }}.'
prose_ratio: 'Es waren {{ answer }}. Im Jahr {{ year }} lag {{ item }} bei {{ part }} und {{ total }} bei {{ whole }}. Die Rechnung: {{ sum }}.'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }}, {{ year }}'
prose_series: "Der Posten {{ item }} hat sich so entwickelt:\n\n{{ lines }}"
prose_best_year: "Am stärksten wuchs der Posten {{ item }} im Jahr {{ year }}, um {{ answer }}. Die Rechnung: {{ sum }}. Jahr für Jahr:\n\n{{ lines }}"
prose_highest: "{{ winner }} liegt beim Posten {{ item }} um {{ answer }} vorn ({{ sum }}):\n\n{{ lines }}"
prose_agree: '{{ answer }}. Beide Berichte nennen für {{ year }} beim Posten {{ item }} {{ old }}.'
prose_differ: 'Nein, der Unterschied beträgt {{ gap }}. Für {{ year }} nennt der Bericht {{ first }} beim Posten {{ item }} {{ old }}, der Bericht {{ second }} dagegen {{ new }}.'
