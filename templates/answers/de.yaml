# German, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '„{{ text }}“'
numbered_document: 'Dokument {{ number }}'
titled_document: '*{{ title }}* (Dokument {{ number }})'
dated_document: '*{{ title }}* (Dokument {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} und {{ second }}'
cited_value: '{{ value }} (Quelle {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'dokument(?:e[ns]?|s)?|dok\.'
reads_as_question: 'frage|antwort'
reads_as_absent: '\bkeine[rsmn]? (?:der|dieser|angabe|dokument|information)|\bgibt (?:es )?keine\b|\bnicht (?:angegeben|genannt|erwähnt|enthalten|finden|hervor)|\bnirgends\b'
reads_as_doubt: '\b(?:oder|nicht|weder|vielleicht|möglicherweise)\b'

# What the prompt says.
prose_numbered: 'Bitte beantworte die Fragen der Reihe nach.'
prose_worked: 'Zitiere die Belege und begründe Schritt für Schritt, bevor du antwortest.'
json_closing: 'Antworte nur mit JSON in der Form {{ shape }}. Verwende null, wenn die Dokumente keine Antwort geben.'
json_worked: 'Zitiere in den Schritten die Belege und leite die Antwort her.'
json_text: 'Text'
json_number: 'Zahl'
json_document: 'Dokumentnummer'
instead_of_give_number: 'Nenne auch die Nummer des Dokuments.'
instead_of_give_numbers: 'Nenne auch die Nummern der Dokumente.'
instead_of_give_sentence: 'Zitiere wörtlich.'
instead_of_give_mean: 'Runde auf zwei Nachkommastellen und schreibe davor einen Punkt.'
instead_of_give_summary: 'Schreibe in der Sprache dieses Dokuments.'
instead_of_give_lines_in_json: 'Zitiere jeden Satz wörtlich.'
instead_of_give_bullets_in_json: 'Übernimm jeden Satz vollständig und wörtlich.'

# The first sentence, and the sources.
usual_answer: ['Die Antwort lautet {{ answer }}.', 'Laut den Dokumenten ist es {{ answer }}.']
usual_list: ['Es sind {{ answer }}.', 'Die Dokumente nennen {{ answer }}.']
usual_sequence: ['Der Reihe nach sind es {{ answer }}.', 'Die Reihenfolge ist {{ answer }}.']
usual_document: ['Es ist {{ answer }}.', 'Gesucht ist {{ answer }}.']
usual_documents: ['Es sind {{ answer }}.', 'Das trifft auf {{ answer }} zu.']
usual_lines: ['Folgendes habe ich gefunden:', 'Das sind die relevanten Punkte:']
not_in_documents: ['Dazu enthalten die Dokumente keine Angabe.', 'Das geht aus den Dokumenten nicht hervor.']
there_is_none: ['Es gibt keine.', 'In diesen Dokumenten gibt es keine.']
source_says: ['In {{ source }} heißt es: {{ quote }}', 'Die maßgebliche Stelle steht in {{ source }}: {{ quote }}', 'Das ergibt sich aus {{ source }}: {{ quote }}']
for_example: ['In {{ source }} steht zum Beispiel: {{ quote }}', 'Eine der Stellen findet sich in {{ source }}: {{ quote }}']
found_in: ['Das steht in {{ sources }}.', 'Siehe {{ sources }}.']
drawn_from: ['Grundlage: {{ sources }}.', 'Das stammt aus {{ sources }}.']
passages: ['Das sind die maßgeblichen Stellen:', 'Hier die Belege:']
passages_in: ['Hier die Belege aus {{ source }}:', 'Das stützt sich auf diese Stellen in {{ source }}:']
examples: ['Hier einige der Belege:', 'Zu den maßgeblichen Stellen gehören:']
examples_in: ['Hier einige der Belege aus {{ source }}:', 'In {{ source }} steht zum Beispiel:']
working: ['Schritt für Schritt:', 'Die Herleitung:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'Die Rechnung: {{ sum }}.'

# By the form of the question.
answer_to_blank: ['In die Lücke gehört {{ answer }}.', 'Im Original steht dort {{ answer }}.']
answer_to_source: ['Der Satz steht in {{ answer }}.', 'Er stammt aus {{ answer }}.']
answer_to_following: 'Der nächste Satz lautet: {{ answer }}.'
answer_to_which: ['„{{ term }}“ wird in {{ answer }} erwähnt.', '„{{ term }}“ kommt in {{ answer }} vor.']
absent_to_which: 'Keines der Dokumente erwähnt „{{ term }}“.'
answer_to_both: 'Sowohl „{{ term }}“ als auch „{{ other }}“ kommen in {{ answer }} vor.'
absent_to_both: 'Keines der Dokumente erwähnt sowohl „{{ term }}“ als auch „{{ other }}“.'
answer_to_without: '„{{ term }}“ ohne „{{ other }}“ steht in {{ answer }}.'
answer_to_count: ['„{{ term }}“ kommt in {{ answer }} der Dokumente vor.', 'Ich finde „{{ term }}“ in {{ answer }} der Dokumente.']
answer_to_earliest: 'Am frühesten wird „{{ term }}“ in {{ answer }} erwähnt.'
answer_to_latest: 'Zuletzt wird „{{ term }}“ in {{ answer }} erwähnt.'
answer_to_order: 'In der Reihenfolge der ersten Erwähnung: {{ answer }}.'
answer_to_facts: 'Das sagen die Dokumente über „{{ term }}“:'
answer_to_first_speaker: 'Als Erstes sagt {{ answer }} „{{ term }}“.'
answer_to_last_speaker: 'Als Letztes sagt {{ answer }} „{{ term }}“.'
answer_to_top_speaker: '{{ answer }} sagt „{{ term }}“ in den meisten Redebeiträgen.'
answer_to_all_speakers: '„{{ term }}“ verwenden, in dieser Reihenfolge, {{ answer }}.'
answer_to_next_speaker: 'Der nächste Beitrag dieser Länge kommt von {{ answer }}.'
answer_to_last_turn: 'Im letzten solchen Beitrag sagt {{ speaker }}: {{ answer }}.'
answer_to_first_revision: 'Die früheste Fassung mit diesem Satz ist {{ answer }}.'
answer_to_last_revision: 'Die späteste Fassung mit diesem Satz ist {{ answer }}.'
answer_to_in_force: 'Am {{ date }} lautete die Stelle {{ answer }}.'
answer_to_changed: 'Der Abschnitt „{{ heading }}“ wurde in {{ answer }} geändert.'
answer_to_added: 'In der Fassung vom {{ other }} ist Folgendes neu oder umformuliert:'
answer_to_removed: 'In der Fassung vom {{ other }} wurde Folgendes gestrichen oder umformuliert:'
answer_to_majority: 'Die meisten Kopien haben in den Lücken der Reihe nach {{ answer }}.'
answer_to_differences: 'Abweichend von der Mehrheit hat Kopie {{ number }} {{ answer }}.'
answer_to_passages: 'In die Lücken gehören der Reihe nach {{ answer }}.'
answer_to_headings: 'Die fehlenden Überschriften sind der Reihe nach {{ answer }}.'
answer_to_cell: 'In dieser Zeile steht unter „{{ column }}“ {{ answer }}.'
answer_to_matching_rows: 'Diese Zeilen haben unter „{{ column }}“ {{ answer }}.'
answer_to_row_count: 'Die Zahl der passenden Zeilen ist {{ answer }}.'
answer_to_sum: 'Die Summe von „{{ column }}“ über diese Zeilen ist {{ answer }}.'
answer_to_mean: 'Der Mittelwert von „{{ column }}“ über diese Zeilen ist {{ answer }}.'
answer_to_largest_group: 'Am häufigsten steht unter „{{ column }}“ {{ answer }}.'
answer_to_largest_total: 'Die höchste Summe von „{{ other }}“ hat {{ answer }}.'
answer_to_definition: '`{{ term }}` ist in {{ answer }} definiert.'
answer_to_callers: '`{{ term }}` wird von {{ answer }} aufgerufen.'
answer_to_importers: '`{{ term }}` wird in {{ answer }} importiert.'
answer_to_default: 'Der Standardwert von `{{ other }}` ist {{ answer }}.'
answer_to_label: 'Nach den Beispielen gehört der Eintrag zu {{ answer }}.'
answer_to_label_count: 'Das Label {{ term }} bekämen {{ answer }} der Einträge.'
answer_to_commonest_label: 'Am häufigsten wäre das Label {{ answer }}.'
answer_to_last_result: 'Vor Aufruf {{ number }} war der letzte Wert von `{{ term }}` {{ answer }}.'
answer_to_returning_call: '`{{ term }}` wird zuerst von Aufruf {{ answer }} zurückgegeben.'
answer_to_calls_made: 'Aufgerufen werden der Reihe nach {{ answer }}.'
