# French, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '« {{ text }} »'
numbered_document: 'Document {{ number }}'
titled_document: '*{{ title }}* (Document {{ number }})'
dated_document: '*{{ title }}* (Document {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} et {{ second }}'
cited_value: '{{ value }} (source {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'documents?'
reads_as_question: 'question|réponse'
reads_as_absent: '\baucune?\b|\bpas (?:précisé|indiqué|mentionné|trouvé)|\bnon précisé|\b(?:précise|indique|mentionne|dise|figure|apparaît|dit)(?:nt)? pas\b'
reads_as_doubt: '\b(?:ou|pas|ni|peut-être)\b'

# What the prompt says.
prose_numbered: 'Répondez aux questions dans l’ordre.'
prose_worked: 'Citez les passages et raisonnez étape par étape avant de répondre.'
json_closing: 'Répondez uniquement en JSON, sous la forme {{ shape }}. Utilisez null si les documents ne donnent pas la réponse.'
json_worked: 'Dans les étapes, citez les passages et raisonnez jusqu’à la réponse.'
json_text: 'texte'
json_number: 'nombre'
json_document: 'numéro du document'
instead_of_give_number: 'Indiquez aussi le numéro du document.'
instead_of_give_numbers: 'Indiquez aussi les numéros des documents.'
instead_of_give_sentence: 'Citez le texte exact.'
instead_of_give_mean: 'Arrondissez à deux décimales, précédées d’un point.'
instead_of_give_summary: 'Écrivez dans la langue de ce document.'
instead_of_give_lines_in_json: 'Citez chaque phrase mot pour mot.'
instead_of_give_bullets_in_json: 'Recopiez chaque phrase en entier, mot pour mot.'

# The first sentence, and the sources.
usual_answer: ['La réponse est {{ answer }}.', 'D’après les documents, c’est {{ answer }}.']
usual_list: ['Ce sont {{ answer }}.', 'Les documents donnent {{ answer }}.']
usual_sequence: ['Dans l’ordre, ce sont {{ answer }}.', 'L’ordre est le suivant : {{ answer }}.']
usual_document: ['C’est le {{ answer }}.', 'Il s’agit du {{ answer }}.']
usual_documents: ['Ce sont les suivants : {{ answer }}.', 'C’est le cas de ceux-ci : {{ answer }}.']
usual_lines: ['Voici ce que j’ai trouvé :', 'Voici les points pertinents :']
not_in_documents: ['Les documents ne le précisent pas.', 'Ce n’est pas indiqué dans ces documents.']
there_is_none: ['Il n’y en a aucun.', 'Il n’y en a aucun dans ces documents.']
source_says: ['On lit dans {{ source }} : {{ quote }}', 'Le passage pertinent se trouve dans {{ source }} : {{ quote }}', 'Cela ressort de {{ source }} : {{ quote }}']
for_example: ['On lit par exemple dans {{ source }} : {{ quote }}', 'L’un des passages se trouve dans {{ source }} : {{ quote }}']
found_in: ['Cela vient de {{ sources }}.', 'Voir {{ sources }}.']
drawn_from: ['Je m’appuie sur {{ sources }}.', 'Ceci vient de {{ sources }}.']
passages: ['Voici les passages pertinents :', 'Je m’appuie sur ce qui suit :']
passages_in: ['Voici les passages pertinents de {{ source }} :', 'Je m’appuie sur ces passages de {{ source }} :']
examples: ['Voici quelques-uns des passages :', 'Parmi les passages pertinents :']
examples_in: ['Voici quelques-uns des passages de {{ source }} :', 'On lit par exemple dans {{ source }} :']
working: ['Étape par étape :', 'Voici le raisonnement :']
passage: '{{ source }} : {{ quote }}'
reason_sum: 'Le calcul est le suivant : {{ sum }}.'

# By the form of the question.
answer_to_blank: ['Le texte manquant est {{ answer }}.', 'L’original porte ici {{ answer }}.']
answer_to_source: ['Cette phrase se trouve dans {{ answer }}.', 'Elle vient de {{ answer }}.']
answer_to_following: 'La phrase suivante est : {{ answer }}.'
answer_to_which: ['« {{ term }} » est mentionné dans {{ answer }}.', '« {{ term }} » apparaît dans {{ answer }}.']
absent_to_which: 'Aucun des documents ne mentionne « {{ term }} ».'
answer_to_both: '« {{ term }} » et « {{ other }} » apparaissent tous deux dans {{ answer }}.'
absent_to_both: 'Aucun des documents ne mentionne à la fois « {{ term }} » et « {{ other }} ».'
answer_to_without: '« {{ term }} » apparaît sans « {{ other }} » dans {{ answer }}.'
answer_to_count: ['« {{ term }} » apparaît dans {{ answer }} des documents.', 'Je trouve « {{ term }} » dans {{ answer }} des documents.']
answer_to_earliest: 'Le plus ancien à mentionner « {{ term }} » est le {{ answer }}.'
answer_to_latest: 'Le plus récent à mentionner « {{ term }} » est le {{ answer }}.'
answer_to_order: 'Par ordre de première mention : {{ answer }}.'
answer_to_facts: 'Voici ce que les documents disent de « {{ term }} » :'
answer_to_first_speaker: 'La première personne à dire « {{ term }} » est {{ answer }}.'
answer_to_last_speaker: 'La dernière personne à dire « {{ term }} » est {{ answer }}.'
answer_to_top_speaker: 'C’est {{ answer }} qui dit « {{ term }} » dans le plus d’interventions.'
answer_to_all_speakers: '« {{ term }} » est employé, dans cet ordre, par {{ answer }}.'
answer_to_next_speaker: 'L’intervention suivante de cette longueur est celle de {{ answer }}.'
answer_to_last_turn: 'Dans la dernière de ces interventions, {{ speaker }} dit : {{ answer }}.'
answer_to_first_revision: 'La première version qui contient cette phrase est le {{ answer }}.'
answer_to_last_revision: 'La dernière version qui contient cette phrase est le {{ answer }}.'
answer_to_in_force: 'Le {{ date }}, le texte portait {{ answer }}.'
answer_to_changed: 'La section « {{ heading }} » a été modifiée dans {{ answer }}.'
answer_to_added: 'La version du {{ other }} ajoute ou reformule ce qui suit :'
answer_to_removed: 'La version du {{ other }} supprime ou reformule ce qui suit :'
answer_to_majority: 'Dans l’ordre des blancs, la plupart des copies portent {{ answer }}.'
answer_to_differences: 'Là où elle s’écarte de la majorité, la copie {{ number }} porte {{ answer }}.'
answer_to_passages: 'Dans l’ordre, les lacunes correspondent à {{ answer }}.'
answer_to_headings: 'Dans l’ordre, les titres manquants sont {{ answer }}.'
answer_to_cell: 'Dans cette ligne, « {{ column }} » vaut {{ answer }}.'
answer_to_matching_rows: 'Ces lignes ont {{ answer }} dans « {{ column }} ».'
answer_to_row_count: 'Le nombre de lignes correspondantes est {{ answer }}.'
answer_to_sum: 'La somme de « {{ column }} » sur ces lignes est {{ answer }}.'
answer_to_mean: 'La moyenne de « {{ column }} » sur ces lignes est {{ answer }}.'
answer_to_largest_group: 'La valeur la plus fréquente de « {{ column }} » est {{ answer }}.'
answer_to_largest_total: 'La plus grande somme de « {{ other }} » revient à {{ answer }}.'
answer_to_definition: 'La définition de `{{ term }}` se trouve dans {{ answer }}.'
answer_to_callers: 'Les appels à `{{ term }}` se trouvent dans {{ answer }}.'
answer_to_importers: '`{{ term }}` est importé dans {{ answer }}.'
answer_to_default: 'La valeur par défaut de `{{ other }}` est {{ answer }}.'
answer_to_label: 'D’après les exemples, l’étiquette est {{ answer }}.'
answer_to_label_count: 'J’attribuerais l’étiquette {{ term }} à {{ answer }} des éléments.'
answer_to_commonest_label: 'L’étiquette la plus fréquente serait {{ answer }}.'
answer_to_last_result: 'Avant l’appel {{ number }}, la dernière valeur de `{{ term }}` était {{ answer }}.'
answer_to_returning_call: 'Le premier appel à renvoyer `{{ term }}` est l’appel {{ answer }}.'
answer_to_calls_made: 'Dans l’ordre, les appels sont {{ answer }}.'
