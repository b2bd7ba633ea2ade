# German. The text is model-written, and no native speaker has reviewed it. docs/languages.md explains the keys.
locale:
  answer_label: Antwort
  not_stated: nicht angegeben
  none: keine
  months: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember]
  weekdays: [Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag, Sonntag]
  date_format: '{day}. {month} {year}'
  thousands_separator: '.'
  # Nouns are found by their capitals. A lower-case word after an article is never one.
  articles: []

reading:
  recognised_by: ' (?:der|die|das|und|ist|nicht|von|mit|ich|zu) '
  # The last lines hold nouns that are mostly parts of set phrases.
  function_words: >-
    ab aber alle allein allem allen aller allerdings alles als also am an andere anderem anderen anderer anderes auch
    auf aus außer außerdem bei beide beiden beim bereits bevor bis da dabei dadurch dafür daher damals damit danach dann
    daran darauf darin darüber das dass davon dazu dem den denen denn dennoch der deren des deshalb dessen die dies
    diese diesem diesen dieser dieses doch dort du durch ein eine einem einen einer eines einige einigen er erst es
    etwa etwas für gegen gemäß habe haben hat hatte hatten heute hier hinter ich ihm ihn ihnen ihr ihre ihrem ihren
    ihrer ihres im immer in ins ist ja jede jedem jeden jeder jedes jedoch jene jener jetzt kann kein keine können laut
    man manche mehr mehrere mein meine mit muss nach nachdem neben nein nicht nichts noch nun nur ob obwohl oder oft
    ohne schließlich schon sehr sein seine seinem seinen seiner seines seit selbst sich sie sind so solche sondern sowie
    später trotz um und uns unser unsere unter viele vielen vom von vor wann war waren warum was wegen weil weitere
    welche wenn wer werden wie wieder wir wird wo wurde wurden während zu zudem zum zunächst zur zwar zwischen über
    äh ähm herr herrn frau dr prof
    anfang anzahl art beginn beispiel bezug ende fall folge form gegensatz grund hilfe hinblick jahr jahre jahren jahres
    lage laufe linie rahmen regel reihe rolle seite sinne stelle teil teile verfügung vergleich weise zeit zeitpunkt
  vague_openers: >-
    er sie es ihr ihre sein seine dies diese dieser dieses diesem diesen jene solche beide dort hier da dabei daher damit
    danach dann dazu deshalb aber doch jedoch und auch außerdem so
  noun_markers: der die das den dem des ein eine einen einem einer eines kein keine im am zum zur vom beim
  not_a_subject: '(?:isch|lich)e[mnrs]?$|(?:s|e|er|(?<!i)en|ung|heit|keit|schaft|ion|tät|enz|ik|ment|ur|at)$|^Ge|^(?:Norden|Süden|Osten|Westen|Erde|Gott|Staat|Regierung|Kirche|König|Präsident|Reich)$'
  ending_letters: 1
  clauses:
    section: '§§?|Ziffern?|Ziff\.|Abschnitt(?:e[ns]?|s)?|Artikel[ns]?|Art\.|Klauseln?|Kapitel[ns]?|Paragra(?:f|ph)(?:en)?'
    part: '(?:Abs(?:\.|atz|ätze)|Satz|S\.|Nr\.|Nummer|lit\.|Buchst(?:\.|abe)) ?(?:\d+|[a-z]\b\)?)(?:(?:,| und| oder| bis) \d+\b(?!\.\d))*'
    joiner: 'und/oder|und|oder|sowie|bzw\.'
    through: 'bis'
    law_after: '(?: ff?\.)? (?:de[rs] (?:\S+ )?)?(?:[A-Z][A-Za-z]*(?:G|GB|VO|PO|StV)\b(?<=BGB|HGB|GG|VO|PO|[a-z]\w*[A-Z]\w*|SG)|\S*(?i:gesetz|verordnung|richtlinie))'
    elsewhere_after: ' (?:ff?\.|de[rs] )'
    elsewhere_before: '(?:Anlage|Anhang) \S{1,4}|\b(?:deren|dessen)'
    see: '(?i:siehe(?: auch)?|vgl\.|(?:im|unter) Abschnitt|(?:beschrieben|erläutert) (?:in|unter))'
    this: '(?i:diese[mnrs]?)'
    end_of_body: '(?m:^[ #*]*(?:Anlage|Anhang) (?:[A-Z]|\d{1,2}|[IVX]+)[ *]*$)'
    means: '(?:bedeute[tn]|bezeichne[tn]|meint|ist|sind)\b'
    means_elsewhere: '(?:hat|haben) die (?:\S+ ){0,5}Bedeutung'
    before_term: '(?i:der begriff|der|die|das|eine?)'
    term_endings: 'e|en|er|es|n|s'
    number: '(?i:ein(?:e[mnrs]?)?|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf|[a-zü]{3,5}zehn|[a-zü]{3,15}(?:zig|ßig)|[a-zü]*(?:hundert|tausend))\b'
    period: '(?:{number}(?: \(\d+\))?|\d+(?:,\d+)?) (?:Kalender|Werk|Arbeits|Bankarbeits|Geschäfts)?(?i:minuten?|stunden?|tag(?:e[ns]?)?|wochen?|monat(?:e[ns]?|s)?|jahr(?:e[ns]?)?)\b'
    amount: '(?:EUR|€|CHF) ?\d{1,3}(?:(?:\.\d{3})+(?:,\d\d)?|,\d\d)(?!\d)|\d+(?:\.\d{3})*(?:,\d\d)?(?: (?:Mio\.|Millionen))? ?(?:€|(?:Euro|EUR|CHF)\b)'
    percentage: '\d+(?:,\d+)? ?(?:%|Prozent\b)'
    unclear_value: >-
      (?i)prozent|\b(?:CHF|hälfte|halbe[mnrs]?)\b|(?:\d[.)]?|{number}|\w+ten) (?:\w+ )?\w*(?:minuten?|stunden?|tag(?:e[ns]?)?|wochen?|monat(?:e[ns]?|s)?|jahr(?:e[ns]?)?)\b|(?:\d-|\b(?:ein|zwei|drei|vier|sechs|zwölf)\w*)(?:tägig|wöchig|monatig|jährig)|(?:\d|{number}) (?:bis|oder|und) {value}
    time_words: '(?i)minut|st[uü]nd|t[aä]g|w[oö]ch|monat|quartal|j[aä]hr|frist|zeit|dauer|unverzüglich|sofort|unwiderruflich|solange|bis zu'

header: '[Dokument {{ number }}] {{ title }}'
dated_header: '[Dokument {{ number }}] {{ title }} ({{ date }})'
end: '[Ende der Dokumente]'
quote: 'Dokument {{ number }}: „{{ text }}“'
question_heading: 'Frage {{ number }}:'
closing: 'Schließe mit einer Zeile „Antwort: <deine Antwort>“.'
closing_lines: 'Setze deine Antwort ans Ende, unter eine Zeile, die „Antwort:“ lautet.'
closing_numbered: 'Schließe mit einer Antwort auf jede Frage. Jede beginnt in einer neuen Zeile mit ihrer Kennung: „Antwort 1:“, „Antwort 2:“ und so weiter.'
closing_worked: 'Zitiere davor die Belege und begründe Schritt für Schritt.'

intro:
  - 'Lies die folgenden Dokumente. Die Aufgabe dazu steht am Ende.'
  - 'Es folgt eine Reihe nummerierter Dokumente. Stütze dich nur auf das, was darin steht.'
  - 'Ich habe hier einige Dokumente eingefügt und brauche Antworten, die aus ihrem Text stammen.'
  - 'Sieh diese Dokumente durch und antworte dann allein auf ihrer Grundlage.'
  - 'Hier sind einige Dokumente aus meiner Sammlung. Bitte lies sie, bevor du antwortest.'

# How to answer.
give_number: 'Nenne die Nummer aus der Kopfzeile des Dokuments.'
give_numbers: 'Nenne die Nummern aus den Kopfzeilen der Dokumente, durch Semikolons getrennt, oder „{{ nothing }}“.'
give_count: 'Gib die Anzahl in Ziffern an.'
give_words: 'Nenne nur die fehlenden Wörter.'
give_sentence: 'Zitiere wörtlich.'
give_in_order: 'Trenne die Angaben durch Semikolons.'
give_speaker: 'Nenne den Namen der Person so, wie er im Transkript steht.'
give_speakers: 'Nenne jeden Namen einmal, so wie er im Transkript steht, durch Semikolons getrennt.'
give_lines: 'Zitiere jeden Satz wörtlich in einer eigenen Zeile, die mit „- “ beginnt.'
give_letters: 'Nenne für jede Lücke einen Buchstaben, in der Reihenfolge der Lücken und durch Semikolons getrennt.'
give_bullets: 'Gib jeden Satz vollständig und wörtlich wieder, als Stichpunkt, der mit „- “ beginnt und mit der Nummer des Dokuments in eckigen Klammern endet. Lass Titel weg und füge den Stichpunkten nichts hinzu.'
give_summary: 'Antworte nur mit der Zusammenfassung, in der Sprache dieses Dokuments.'
rule_exact: 'Es zählt nur genau dieser Wortlaut, in derselben Schreibweise und derselben Groß- und Kleinschreibung.'
rule_parts: 'Dokumente mit demselben Titel sind aufeinanderfolgende Teile eines Transkripts. Ein Wort zählt unabhängig von Groß- und Kleinschreibung, aber nur in genau dieser Form.'
rule_revisions: 'Das Datum in einer Kopfzeile ist das Datum der jeweiligen Fassung. Ignoriere Unterschiede bei Links, Leerraum, Zeichensetzung und Nummerierung.'

# quote
ask_blank:
  - 'Eines der Dokumente enthält diesen Satz: „{{ text }}“ Was gehört in die Lücke?'
  - 'Vervollständige diesen Satz so, wie er in den Dokumenten steht: „{{ text }}“ Was wurde ausgelassen?'
  - 'Beim Abschreiben dieses Satzes habe ich ein Stück ausgelassen: „{{ text }}“ Was steht dort im Original?'
  - 'Finde diesen Satz und fülle seine Lücke: „{{ text }}“ Welche Wörter gehören dorthin?'
ask_source:
  - 'Welches Dokument enthält diesen Satz? „{{ text }}“'
  - 'Ich muss diesen Satz zitieren: „{{ text }}“ Aus welchem Dokument stammt er?'
  - 'Woher stammt der folgende Satz? „{{ text }}“'
ask_following:
  - 'Zähle die Vorkommen von „{{ term }}“ ab dem Anfang des ersten Dokuments. Welcher Satz folgt direkt auf den Satz mit dem Vorkommen Nummer {{ number }}?'
  - 'Lies alle Dokumente der Reihe nach und finde das Vorkommen Nummer {{ number }} von „{{ term }}“. Wie lautet der Satz nach dem, in dem es steht?'
  - 'Gehe zur Erwähnung Nummer {{ number }} von „{{ term }}“, von oben durch alle Dokumente gezählt. Wie lautet der nächste Satz?'
ask_chain:
  - 'Finde den Namen, der in die Lücke dieses Satzes gehört: „{{ text }}“ Genau ein weiteres Dokument verwendet diesen Namen. Gehe dorthin.'
  - 'In diesem Satz fehlt ein Name: „{{ text }}“ Ergänze ihn und wechsle dann zum einzigen anderen Dokument, in dem dieser Name vorkommt.'
  - 'Ermittle, welcher Name in diesen Satz gehört: „{{ text }}“ Finde dann das eine andere Dokument, das denselben Namen enthält.'
hop: 'Nimm dort den Namen, der direkt auf „{{ text }}“ folgt, und gehe zum einzigen anderen Dokument, das ihn verwendet.'
chain_end: 'Bei welchem Dokument bist du angekommen?'
note_blank: 'In die Lücke gehört „{{ term }}“.'
note_use: 'Das ist Vorkommen {{ number }}.'
note_leads: 'Auch dieses Dokument enthält „{{ term }}“.'

# mentions
ask_which:
  - 'Welche Dokumente erwähnen „{{ term }}“?'
  - 'Nenne jedes Dokument, in dem „{{ term }}“ vorkommt.'
  - 'Ich suche alle Erwähnungen von „{{ term }}“. Welche Dokumente enthalten eine?'
  - 'In welchen der Dokumente taucht „{{ term }}“ auf?'
ask_both:
  - 'Welche Dokumente erwähnen sowohl „{{ term }}“ als auch „{{ other }}“?'
  - 'Nenne die Dokumente, in denen „{{ term }}“ und „{{ other }}“ beide vorkommen.'
  - 'Welche der Dokumente nennen neben „{{ term }}“ auch „{{ other }}“?'
ask_without:
  - 'Welche Dokumente erwähnen zwar „{{ term }}“, aber nicht „{{ other }}“?'
  - 'Nenne die Dokumente, die „{{ term }}“ enthalten und „{{ other }}“ nirgends verwenden.'
  - 'Lass alle Dokumente weg, die „{{ other }}“ erwähnen. Welche der übrigen erwähnen „{{ term }}“?'
ask_count:
  - 'Wie viele der Dokumente erwähnen „{{ term }}“?'
  - 'Zähle die Dokumente, in denen „{{ term }}“ mindestens einmal vorkommt.'
  - 'In wie vielen verschiedenen Dokumenten taucht „{{ term }}“ auf?'
ask_earliest:
  - 'Welches ist nach dem Datum in den Kopfzeilen das früheste Dokument, das „{{ term }}“ erwähnt?'
  - 'Welches der Dokumente, die „{{ term }}“ erwähnen, hat das älteste Datum in seiner Kopfzeile?'
ask_latest:
  - 'Welches ist nach dem Datum in den Kopfzeilen das späteste Dokument, das „{{ term }}“ erwähnt?'
  - 'Welches der Dokumente, die „{{ term }}“ erwähnen, hat das neueste Datum in seiner Kopfzeile?'
ask_order:
  - 'Bringe Folgendes in die Reihenfolge des ersten Auftretens, wenn man die Dokumente von oben liest: {{ terms }}.'
  - 'In welcher Reihenfolge begegnet man Folgendem zum ersten Mal, wenn man vom ersten bis zum letzten Dokument liest? {{ terms }}.'
  - 'Sortiere Folgendes nach der Stelle der ersten Erwähnung, vom Anfang des Textes bis zu seinem Ende: {{ terms }}.'
note_mentions: 'Es erwähnt „{{ term }}“.'
note_first_mention: 'Das ist die erste Erwähnung von „{{ term }}“.'
note_dated: 'Das Datum ist {{ date }}.'
note_no_other: 'Kein anderes Dokument erwähnt „{{ term }}“.'
note_absent: 'Kein Dokument erwähnt „{{ term }}“.'

# digest
ask_facts:
  - 'Stelle zusammen, was die Dokumente über „{{ term }}“ aussagen, indem du jeden Satz zitierst, in dem dieser Name steht.'
  - 'Erstelle einen Überblick zu „{{ term }}“, der aus allen Sätzen mit diesem Namen besteht, vollständig zitiert.'
  - 'Was sagen die Dokumente über „{{ term }}“? Zitiere jeden Satz, in dem dieser Name steht.'
ask_lead:
  - 'Die einleitende Zusammenfassung des Dokuments „{{ title }}“ wurde entfernt. Schreibe sie anhand des übrigen Dokuments, in etwa {{ number }} Wörtern.'
  - 'Schreibe eine Kurzfassung von etwa {{ number }} Wörtern für das Dokument mit dem Titel „{{ title }}“.'
  - 'Schreibe in etwa {{ number }} Wörtern die Einleitung, die dem Dokument „{{ title }}“ fehlt.'

# speakers
ask_first_speaker:
  - 'Wer sagt im Transkript „{{ title }}“, soweit es gezeigt wird, zuerst „{{ term }}“?'
  - 'Wer verwendet das Wort „{{ term }}“ im gezeigten Teil des Transkripts „{{ title }}“ zuerst?'
ask_last_speaker:
  - 'Wer sagt im Transkript „{{ title }}“, soweit es gezeigt wird, zuletzt „{{ term }}“?'
  - 'Wer verwendet das Wort „{{ term }}“ im gezeigten Teil des Transkripts „{{ title }}“ zuletzt?'
ask_top_speaker:
  - 'Wer sagt im Transkript „{{ title }}“, soweit es gezeigt wird, in den meisten Redebeiträgen „{{ term }}“?'
  - 'Wer hat im gezeigten Teil des Transkripts „{{ title }}“ die meisten Redebeiträge mit dem Wort „{{ term }}“?'
ask_all_speakers:
  - 'Wer sagt im Transkript „{{ title }}“, soweit es gezeigt wird, „{{ term }}“? Nenne alle, in der Reihenfolge, in der sie es zum ersten Mal sagen.'
  - 'Nenne alle, die das Wort „{{ term }}“ im gezeigten Teil des Transkripts „{{ title }}“ verwenden, geordnet nach ihrer ersten Verwendung.'
ask_next_speaker:
  - 'Im Transkript „{{ title }}“ sagt jemand: „{{ text }}“ Wer spricht nach diesem Redebeitrag als Nächstes acht oder mehr Wörter in einem Redebeitrag?'
  - 'Finde diese Äußerung im Transkript „{{ title }}“: „{{ text }}“ Von wem stammt der erste spätere Redebeitrag mit mindestens acht Wörtern?'
ask_last_turn:
  - 'Was sagt „{{ speaker }}“ im Transkript „{{ title }}“, soweit es gezeigt wird, im letzten eigenen Redebeitrag mit dem Wort „{{ term }}“? Gib den ganzen Beitrag ohne die Sprecherangabe wieder.'
  - 'Nimm von den Redebeiträgen von „{{ speaker }}“ im gezeigten Teil des Transkripts „{{ title }}“ den letzten, der das Wort „{{ term }}“ enthält. Wie lautet sein vollständiger Text ohne die Sprecherangabe?'
note_says: '{{ speaker }} sagt „{{ term }}“.'
note_next: 'Der erste Redebeitrag mit acht oder mehr Wörtern nach der Äußerung stammt von {{ speaker }}.'

# versions
ask_first_revision:
  - 'Welche der gezeigten Fassungen mit dem Titel „{{ title }}“ ist die früheste, die genau diesen Satz enthält? „{{ text }}“'
  - 'Dieser Satz steht in einigen Fassungen mit dem Titel „{{ title }}“: „{{ text }}“ Welche der gezeigten Fassungen ist die älteste, die ihn Wort für Wort enthält?'
ask_last_revision:
  - 'Welche der gezeigten Fassungen mit dem Titel „{{ title }}“ ist die späteste, die genau diesen Satz enthält? „{{ text }}“'
  - 'Dieser Satz steht in einigen Fassungen mit dem Titel „{{ title }}“: „{{ text }}“ Welche der gezeigten Fassungen ist die neueste, die ihn Wort für Wort enthält?'
ask_in_force:
  - 'Nimm von den gezeigten Fassungen mit dem Titel „{{ title }}“ diejenige, die am {{ date }} galt. Wie vervollständigt sie diesen Satz? „{{ text }}“'
  - 'Welcher Wortlaut stand nach den gezeigten Fassungen mit dem Titel „{{ title }}“ am {{ date }} in dieser Lücke? „{{ text }}“'
ask_changed:
  - 'Welche der gezeigten Fassungen mit dem Titel „{{ title }}“ haben den Wortlaut des Abschnitts „{{ heading }}“ geändert? Vergleiche jede mit der zeitlich vorhergehenden.'
  - 'Ordne die gezeigten Fassungen mit dem Titel „{{ title }}“ nach Datum. In welchen ist der Abschnitt „{{ heading }}“ anders formuliert als in der Fassung unmittelbar davor?'
ask_added:
  - 'Vergleiche unter den gezeigten Fassungen mit dem Titel „{{ title }}“ den Abschnitt „{{ heading }}“ in denen vom {{ date }} und vom {{ other }}. Welche Sätze der späteren sind neu oder umformuliert?'
  - 'Betrachte die gezeigten Fassungen mit dem Titel „{{ title }}“. Welche Sätze enthält der Abschnitt „{{ heading }}“ in der vom {{ other }}, die er in der vom {{ date }} nicht Wort für Wort enthält?'
ask_removed:
  - 'Vergleiche unter den gezeigten Fassungen mit dem Titel „{{ title }}“ den Abschnitt „{{ heading }}“ in denen vom {{ date }} und vom {{ other }}. Welche Sätze der früheren wurden entfernt oder umformuliert?'
  - 'Betrachte die gezeigten Fassungen mit dem Titel „{{ title }}“. Welche Sätze enthält der Abschnitt „{{ heading }}“ in der vom {{ date }}, die er in der vom {{ other }} nicht mehr Wort für Wort enthält?'
ask_majority:
  - "Die Abschriften von „{{ title }}“ weichen stellenweise voneinander ab. Was steht bei den meisten in jeder dieser Lücken?\n{{ text }}\nAntworte in der Reihenfolge der Lücken."
  - "Stelle diese Stellen aus „{{ title }}“ nach der Mehrheit der Abschriften wieder her:\n{{ text }}\nNenne der Reihe nach für jede Lücke das Wort oder die Zahl."
ask_differences:
  - 'Vergleiche Abschrift {{ number }} von „{{ title }}“ mit den anderen Abschriften. Welche Wörter und Zahlen hat sie an Stellen, an denen die meisten Abschriften etwas anderes haben?'
  - 'Wo weicht Abschrift {{ number }} von „{{ title }}“ von der Mehrheit der Abschriften ab? Nenne die Wörter und Zahlen, die sie an diesen Stellen hat.'
copy_title: '{{ title }}, Abschrift {{ number }}'
note_wording: 'In der Fassung vom {{ date }} heißt es „{{ text }}“.'
note_in_force: 'Am {{ date }} galt die Fassung vom {{ other }}.'
note_compare: 'Vergleiche den Abschnitt in der Fassung vom {{ date }}.'
note_copy: 'In dieser Abschrift steht „{{ term }}“.'

# reconstruction
ask_passages:
  - "Aus den Dokumenten wurden Passagen herausgeschnitten, an deren Stelle nummerierte Lücken stehen. Wähle für jede dieser Lücken die Passage, die hineingehört.\n{{ text }}\nIn jede Lücke passt nur eine."
  - "In jeder dieser Lücken in den Dokumenten fehlt ein Stück Text. Welche der mit Buchstaben bezeichneten Optionen stand dort?\n{{ text }}\nDie übrigen Optionen stammen von anderen Stellen."
  - "Setze den fehlenden Text wieder ein. Wähle für jede der folgenden Lücken die Option, die im Original stand.\n{{ text }}\nLies den Text um jede Lücke, bevor du wählst."
ask_headings:
  - "Aus den Dokumenten wurden Überschriften herausgeschnitten, an deren Stelle nummerierte Lücken stehen. Wähle für jede dieser Lücken die Überschrift, die hineingehört.\n{{ text }}\nIn jede Lücke passt nur eine."
  - "In jeder dieser Lücken in den Dokumenten fehlt die Überschrift des darauf folgenden Textes. Welche der mit Buchstaben bezeichneten Optionen stand dort?\n{{ text }}\nDie übrigen Optionen stammen von anderen Stellen."
gap: '[Lücke {{ number }}]'
note_gap: 'Hier passt Option {{ letter }}: „{{ text }}“'

# table_qa
where_equal: '„{{ column }}“ den Wert „{{ term }}“ hat'
where_at_least: '„{{ column }}“ mindestens {{ bound }} beträgt'
where_at_most: '„{{ column }}“ höchstens {{ bound }} beträgt'
where_from: '„{{ column }}“ am oder nach dem {{ bound }} liegt'
where_until: '„{{ column }}“ am oder vor dem {{ bound }} liegt'
where_both: '{{ text }} und {{ other }}'
ask_cell:
  - 'Finde in der Tabelle „{{ title }}“ die Zeile, in der {{ text }}. Welchen Wert hat sie in der Spalte „{{ column }}“?'
  - 'Die Tabelle „{{ title }}“ hat genau eine Zeile, in der {{ text }}. Was steht in dieser Zeile unter „{{ column }}“?'
  - 'Ich brauche den Wert von „{{ column }}“ aus der Zeile von „{{ title }}“, in der {{ text }}. Bitte schlage ihn nach.'
ask_matching_rows:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Welche Werte haben sie in der Spalte „{{ column }}“?'
  - 'Nenne jeden Wert von „{{ column }}“ in der Tabelle „{{ title }}“ aus den Zeilen, in denen {{ text }}. Lass keinen aus.'
  - 'Filtere die Tabelle „{{ title }}“ auf die Zeilen, in denen {{ text }}. Was bleibt in der Spalte „{{ column }}“ übrig?'
ask_row_count:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Wie viele sind es?'
  - 'Zähle die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Wie lautet die Anzahl?'
  - 'Filtere die Tabelle „{{ title }}“ auf die Zeilen, in denen {{ text }}. Wie viele Zeilen bleiben übrig?'
ask_sum:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Wie groß ist die Summe ihrer Werte in der Spalte „{{ column }}“?'
  - 'Addiere die Werte von „{{ column }}“ in den Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Wie lautet die Summe?'
ask_mean:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Wie groß ist das arithmetische Mittel ihrer Werte in der Spalte „{{ column }}“?'
  - 'Bilde den Durchschnitt von „{{ column }}“ über die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Wie lautet das Ergebnis?'
ask_largest_group:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Welcher Wert von „{{ column }}“ kommt in diesen Zeilen am häufigsten vor?'
  - 'Gruppiere nach „{{ column }}“ die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Welche Gruppe hat die meisten Zeilen?'
ask_largest_total:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Für welchen Wert von „{{ column }}“ ist in diesen Zeilen die Summe von „{{ other }}“ am höchsten?'
  - 'Gruppiere nach „{{ column }}“ die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. In welcher Gruppe ist die Summe von „{{ other }}“ am größten?'
ask_highest_rows:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Was steht unter „{{ column }}“ in jeder der {{ number }} davon mit den höchsten Werten von „{{ other }}“, beginnend mit dem höchsten?'
  - 'Sortiere absteigend nach „{{ other }}“ die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Nenne die Werte von „{{ column }}“ der ersten {{ number }} Zeilen in dieser Reihenfolge.'
ask_latest_rows:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Was steht unter „{{ column }}“ in jeder der {{ number }} davon mit dem spätesten Datum in „{{ other }}“, beginnend mit dem spätesten?'
  - 'Sortiere nach „{{ other }}“, das späteste Datum zuerst, die Zeilen der Tabelle „{{ title }}“, in denen {{ text }}. Nenne die Werte von „{{ column }}“ der ersten {{ number }} Zeilen in dieser Reihenfolge.'
ask_joined_values:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Welche Werte von „{{ column }}“ stehen in den Zeilen der Tabelle „{{ other }}“, die mit ihnen im Schlüssel ({{ terms }}) übereinstimmen?'
  - 'Verknüpfe die Tabelle „{{ other }}“ mit der Tabelle „{{ title }}“ über den Schlüssel ({{ terms }}). Behalte die Paare, zu denen in der letztgenannten Tabelle eine Zeile gehört, in der {{ text }}. Nenne jeden Wert von „{{ column }}“, den die erstgenannte Tabelle in diesen Paaren hat.'
ask_joined_count:
  - 'Nimm in der Tabelle „{{ title }}“ die Zeilen, in denen {{ text }}. Wie viele Zeilen der Tabelle „{{ other }}“ stimmen mit einer von ihnen im Schlüssel ({{ terms }}) überein?'
  - 'Verknüpfe die Tabelle „{{ other }}“ mit der Tabelle „{{ title }}“ über den Schlüssel ({{ terms }}). Behalte die Paare, zu denen in der letztgenannten Tabelle eine Zeile gehört, in der {{ text }}. Wie viele Paare sind es?'
give_value: 'Nenne den Wert so, wie er dort steht.'
give_values: 'Nenne jeden Wert einmal, so wie er dort steht, durch Semikolons getrennt.'
give_total: 'Gib die genaue Zahl an, mit einem Punkt vor etwaigen Nachkommastellen.'
give_mean: 'Runde auf zwei Nachkommastellen und setze einen Punkt davor.'
rule_table: 'Dokumente mit demselben Titel sind Teile einer Tabelle. Eine Zelle, die leer ist oder keinen Wert hat (null), erfüllt keine Bedingung und bleibt bei Summen, Mittelwerten und Listen unberücksichtigt.'
note_running_count: 'Das macht {{ number }}.'
note_running_total: 'Die bisherige Summe ist {{ number }}.'
note_mean: '{{ other }} geteilt durch {{ number }} ergibt {{ term }}, auf zwei Nachkommastellen gerundet.'
note_by_group: 'Nach Gruppen: {{ terms }}.'
note_ranked: 'Der Reihe nach: {{ terms }}.'
note_no_row: 'Keine andere Zeile erfüllt die Bedingungen.'

# code_qa
ask_definition:
  - 'Welche Datei definiert die Funktion oder Methode `{{ term }}`?'
  - 'Ich muss die Funktion oder Methode `{{ term }}` bearbeiten. Welche Datei enthält ihre Definition?'
  - 'Wo ist die Funktion oder Methode `{{ term }}` definiert?'
ask_callers:
  - 'Welche der gezeigten Funktionen und Methoden rufen `{{ term }}` auf?'
  - 'Nenne jede Funktion oder Methode hier, deren Rumpf einen Aufruf von `{{ term }}` enthält.'
ask_callers_of_callers:
  - 'Finde die Funktionen und Methoden, die `{{ term }}` aufrufen. Welche der gezeigten Funktionen und Methoden rufen eine davon auf?'
  - 'Gehe im Aufrufgraphen von `{{ term }}` aus zwei Schritte nach oben: Welche Funktionen und Methoden hier rufen eine Funktion oder Methode auf, die ihrerseits diesen Namen aufruft?'
ask_importers:
  - 'Welche Dateien importieren `{{ term }}`?'
  - 'Nenne jede Datei mit einem Import, in dem `{{ term }}` genannt wird.'
ask_default:
  - 'Welchen Standardwert hat der Parameter `{{ other }}` von `{{ term }}`?'
  - 'Wenn ich `{{ term }}` aufrufe und `{{ other }}` weglasse, welchen Wert nimmt dieser Parameter an?'
ask_docstrings:
  - "Aus dem Code wurden die Dokumentationskommentare entfernt. Welche Funktion oder Methode hat jeder der folgenden beschrieben?\n{{ text }}\nJeder gehört zu einer anderen."
  - "Setze die Dokumentation wieder ein. Jeder der folgenden Texte wurde für eine der gezeigten Funktionen und Methoden geschrieben.\n{{ text }}\nOrdne jedem Text seine Funktion oder Methode zu."
give_functions: 'Nenne jeden Namen einmal, ohne seine Klasse, durch Semikolons getrennt.'
give_function_each: 'Nenne für jeden Text einen Namen, in der Reihenfolge der Texte und durch Semikolons getrennt.'
rule_calls: 'Als Aufruf zählt jede Stelle, an der der Name als das Aufgerufene steht, allein oder an einem beliebigen Objekt oder Modul, aber nicht in einem Kommentar oder einer Zeichenkette.'
rule_imports: 'Eine Datei zählt, wenn dieser Name der letzte Teil von etwas ist, das sie importiert, auch unter einem Alias. Verwendungen, Kommentare und Zeichenketten zählen nicht.'
note_defines: 'Hier wird `{{ term }}` definiert.'
note_calls: '`{{ other }}` ruft `{{ term }}` auf.'
note_imports: 'Hier wird `{{ term }}` importiert.'
note_default: '`{{ other }}` hat den Standardwert `{{ term }}`.'
note_documented: 'Text {{ number }} beschreibt `{{ term }}`.'

# classification
labelled_title: 'Beispiele mit Label'
unlabelled_title: 'Einträge ohne Label'
ask_label:
  - 'Welches Label gehört nach den Beispielen mit Label zu diesem Eintrag? „{{ text }}“ Wähle eines, das in ihnen verwendet wird.'
  - 'Hier ist ein neuer Eintrag: „{{ text }}“ Welches Label bekäme er nach den Beispielen?'
  - 'Klassifiziere Folgendes nach dem Muster der Beispiele: „{{ text }}“ Wie lautet sein Label?'
ask_label_count:
  - 'Wenn die Einträge ohne Label wie die Beispiele eingeordnet würden, wie viele von ihnen bekämen das Label {{ term }}?'
  - 'Erschließe aus den Beispielen, was das Label {{ term }} bedeutet. Wie viele der Einträge ohne Label fallen darunter?'
ask_commonest_label:
  - 'Wenn die Einträge ohne Label wie die Beispiele eingeordnet würden, welches dieser Labels wäre unter ihnen am häufigsten: {{ terms }}?'
  - 'Erschließe aus den Beispielen, was diese Labels bedeuten: {{ terms }}. Welches davon passt zur größten Zahl der Einträge ohne Label?'
give_label: 'Nenne nur das Label.'
rule_labels: 'Jede Zeile ist ein Eintrag, und das Label eines Beispiels steht hinter seinem „=>“.'
note_label: 'Dieser Eintrag fällt unter {{ term }}.'
note_like: 'Der neue Eintrag ähnelt diesen Beispielen.'

# tool_log
ask_last_result:
  - 'Welchen Wert hat im Durchlauf „{{ title }}“ ein Tool zuletzt für das Feld `{{ term }}` zurückgegeben, bevor Aufruf {{ number }} erfolgte?'
  - 'Betrachte den Durchlauf „{{ title }}“ bis zu Aufruf {{ number }}, ohne diesen Aufruf und sein Ergebnis. Was war in den bisherigen Ergebnissen der Tools der letzte Wert des Feldes `{{ term }}`?'
ask_returning_call:
  - 'Welches ist im Durchlauf „{{ title }}“, soweit er gezeigt wird, der erste Aufruf, dessen Ergebnis den Wert `{{ term }}` enthält?'
  - 'Ich verfolge den Wert `{{ term }}` im gezeigten Teil des Durchlaufs „{{ title }}“. Welcher Aufruf hat ihn als erster zurückgegeben?'
ask_calls_made:
  - 'Welche Tools werden im gezeigten Teil des Durchlaufs „{{ title }}“ aufgerufen? Nenne jeden Aufruf der Reihe nach, mit Wiederholungen.'
  - 'Schreibe die Abfolge der Tool-Aufrufe im Durchlauf „{{ title }}“ auf, soweit er gezeigt wird. Nenne das Tool für jeden Aufruf einmal.'
ask_arguments:
  - 'Welchen Wert übergibt im Durchlauf „{{ title }}“, soweit er gezeigt wird, jeder Aufruf von `{{ other }}` als `{{ term }}`? Nenne die Werte der Reihe nach, mit Wiederholungen.'
  - 'Gehe die Aufrufe von `{{ other }}` im gezeigten Teil des Durchlaufs „{{ title }}“ durch. Wie lautet jeweils das Argument `{{ term }}`, vom ersten bis zum letzten Aufruf?'
ask_all_arguments:
  - 'Welche Werte werden über alle gezeigten Durchläufe hinweg als `{{ term }}` in Aufrufen von `{{ other }}` übergeben?'
  - 'Sammle das Argument `{{ term }}` aus jedem Aufruf von `{{ other }}` in allen gezeigten Durchläufen. Welche Werte kommen vor?'
give_call: 'Nenne die Nummer des Aufrufs.'
rule_runs: 'Dokumente mit demselben Titel sind aufeinanderfolgende Teile eines Durchlaufs.'
note_field: '`{{ term }}` ist `{{ other }}`.'
note_result_of: 'Das ist das Ergebnis von Aufruf {{ number }}.'
