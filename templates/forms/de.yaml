# German, model-written. forms/en.yaml explains the groups.
chat_opening: 'Ich möchte einige Dokumente mit dir durchgehen und stelle meine Fragen nach und nach. Antworte bitte anhand des Textes.'
more_documents: 'Hier ist weiteres Material.'
more_text: 'So geht es weiter.'
more_revisions: 'Ich habe weitere Fassungen gefunden.'
once_more: 'Damit noch einmal dieselbe Frage.'
going_back: 'Zurück zu dem, was ich vorhin geschickt habe.'
next_question: 'Nächste Frage.'
in_text_heading: ['Fragen zum obigen Text', '## Fragen und Antworten']
in_text_question: ['F:', '**Frage {{ number }}.**']
in_text_answer: ['A:', '**Antwort {{ number }}.**']
sources_heading: 'Quellen:'
no_sources: 'keine'
cite_first: 'Schreibe vor deiner Antwort "Quellen:" und nenne die Stellen, auf die sie sich stützt, je eine pro Zeile, als [Dokumentnummer] "kurzes wörtliches Zitat". Gibt es keine, schreibe "Quellen: keine".'
cite_last: 'Schließe mit "Quellen:" und den Stellen, auf die sich deine Antwort stützt, je eine pro Zeile, als [Dokumentnummer] "kurzes wörtliches Zitat". Gibt es keine, schreibe "Quellen: keine".'
follow_keys: 'Im Text oben sind Zeilen der Form {"Schlüssel": "Wert"} verstreut, die nicht zu ihm gehören. Beginne beim Schlüssel {{ key }}. Jeder Wert ist der nächste Schlüssel, bis einer eine Frage ist. Beantworte diese Frage.'
