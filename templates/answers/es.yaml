# Spanish, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '«{{ text }}»'
numbered_document: 'Documento {{ number }}'
titled_document: '*{{ title }}* (Documento {{ number }})'
dated_document: '*{{ title }}* (Documento {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} y {{ second }}'
cited_value: '{{ value }} (fuente {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'documentos?'
reads_as_question: 'pregunta|respuesta'
reads_as_absent: '\bning(?:ún|un[oa])\b|\bno (?:se |lo )?(?:indica|menciona|dice|especifica|aparece|consta|figura|he encontrado)'
reads_as_doubt: '\b(?:o|no|ni|quizás?|tal vez)\b'

# What the prompt says.
prose_numbered: 'Responde a las preguntas por orden.'
prose_worked: 'Cita las pruebas y razona paso a paso antes de responder.'
json_closing: 'Responde solo con JSON, con la forma {{ shape }}. Usa null si los documentos no dan la respuesta.'
json_worked: 'En los pasos, cita las pruebas y razona hasta llegar a la respuesta.'
json_text: 'texto'
json_number: 'número'
json_document: 'número de documento'
instead_of_give_number: 'Indica también el número del documento.'
instead_of_give_numbers: 'Indica también los números de los documentos.'
instead_of_give_sentence: 'Cita el texto exacto.'
instead_of_give_mean: 'Redondea a dos decimales y escribe un punto delante de ellos.'
instead_of_give_summary: 'Escribe en el idioma de ese documento.'
instead_of_give_lines_in_json: 'Cita cada oración textualmente.'
instead_of_give_bullets_in_json: 'Copia cada oración entera y palabra por palabra.'

# The first sentence, and the sources.
usual_answer: ['La respuesta es {{ answer }}.', 'Según los documentos, es {{ answer }}.']
usual_list: ['Son {{ answer }}.', 'Los documentos dan {{ answer }}.']
usual_sequence: ['Por orden, son {{ answer }}.', 'El orden es {{ answer }}.']
usual_document: ['Es el {{ answer }}.', 'Se trata del {{ answer }}.']
usual_documents: ['Son los siguientes: {{ answer }}.', 'Lo cumplen estos: {{ answer }}.']
usual_lines: ['Esto es lo que he encontrado:', 'Estos son los puntos pertinentes:']
not_in_documents: ['Los documentos no lo indican.', 'Eso no consta en estos documentos.']
there_is_none: ['No hay ninguno.', 'No hay ninguno en estos documentos.']
source_says: ['En {{ source }} se lee: {{ quote }}', 'El pasaje pertinente está en {{ source }}: {{ quote }}', 'Así consta en {{ source }}: {{ quote }}']
for_example: ['Por ejemplo, en {{ source }} se lee: {{ quote }}', 'Uno de los pasajes está en {{ source }}: {{ quote }}']
found_in: ['Procede de {{ sources }}.', 'Véase {{ sources }}.']
drawn_from: ['Me baso en {{ sources }}.', 'Esto procede de {{ sources }}.']
passages: ['Estos son los pasajes pertinentes:', 'Me baso en lo siguiente:']
passages_in: ['Estos son los pasajes pertinentes de {{ source }}:', 'Me baso en lo siguiente, de {{ source }}:']
examples: ['Estos son algunos de los pasajes:', 'Entre los pasajes pertinentes están estos:']
examples_in: ['Estos son algunos de los pasajes de {{ source }}:', 'Por ejemplo, en {{ source }} se lee:']
working: ['Paso a paso:', 'El razonamiento es este:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'El cálculo es {{ sum }}.'

# By the form of the question.
answer_to_blank: ['Lo que falta es {{ answer }}.', 'El original dice ahí {{ answer }}.']
answer_to_source: ['Esa oración está en {{ answer }}.', 'Procede de {{ answer }}.']
answer_to_following: 'La oración siguiente dice: {{ answer }}.'
answer_to_which: ['«{{ term }}» se menciona en {{ answer }}.', '«{{ term }}» aparece en {{ answer }}.']
absent_to_which: 'Ninguno de los documentos menciona «{{ term }}».'
answer_to_both: 'Tanto «{{ term }}» como «{{ other }}» aparecen en {{ answer }}.'
absent_to_both: 'Ninguno de los documentos menciona a la vez «{{ term }}» y «{{ other }}».'
answer_to_without: '«{{ term }}» aparece sin «{{ other }}» en {{ answer }}.'
answer_to_count: ['«{{ term }}» aparece en {{ answer }} de los documentos.', 'Encuentro «{{ term }}» en {{ answer }} de los documentos.']
answer_to_earliest: 'El más antiguo que menciona «{{ term }}» es el {{ answer }}.'
answer_to_latest: 'El más reciente que menciona «{{ term }}» es el {{ answer }}.'
answer_to_order: 'Por orden de primera mención: {{ answer }}.'
answer_to_facts: 'Esto es lo que dicen los documentos sobre «{{ term }}»:'
answer_to_first_speaker: 'Quien primero dice «{{ term }}» es {{ answer }}.'
answer_to_last_speaker: 'Quien dice «{{ term }}» por última vez es {{ answer }}.'
answer_to_top_speaker: 'Quien dice «{{ term }}» en más intervenciones es {{ answer }}.'
answer_to_all_speakers: 'Usan «{{ term }}», por este orden, {{ answer }}.'
answer_to_next_speaker: 'La siguiente intervención de esa longitud es de {{ answer }}.'
answer_to_last_turn: 'En la última de esas intervenciones, {{ speaker }} dice: {{ answer }}.'
answer_to_first_revision: 'La primera versión con esa oración es el {{ answer }}.'
answer_to_last_revision: 'La última versión con esa oración es el {{ answer }}.'
answer_to_in_force: 'El {{ date }}, el texto decía {{ answer }}.'
answer_to_changed: 'La sección «{{ heading }}» se modificó en {{ answer }}.'
answer_to_added: 'La versión del {{ other }} añade o reformula lo siguiente:'
answer_to_removed: 'La versión del {{ other }} elimina o reformula lo siguiente:'
answer_to_majority: 'Por orden de huecos, la mayoría de las copias tiene {{ answer }}.'
answer_to_differences: 'Donde se aparta de la mayoría, la copia {{ number }} tiene {{ answer }}.'
answer_to_passages: 'Por orden, en los huecos van {{ answer }}.'
answer_to_headings: 'Por orden, los encabezados que faltan son {{ answer }}.'
answer_to_cell: 'En esa fila, «{{ column }}» es {{ answer }}.'
answer_to_matching_rows: 'Esas filas tienen {{ answer }} en «{{ column }}».'
answer_to_row_count: 'El número de filas que cumplen la condición es {{ answer }}.'
answer_to_sum: 'La suma de «{{ column }}» en esas filas es {{ answer }}.'
answer_to_mean: 'La media de «{{ column }}» en esas filas es {{ answer }}.'
answer_to_largest_group: 'El valor más frecuente de «{{ column }}» es {{ answer }}.'
answer_to_largest_total: 'La mayor suma de «{{ other }}» corresponde a {{ answer }}.'
answer_to_definition: '`{{ term }}` se define en {{ answer }}.'
answer_to_callers: 'Las llamadas a `{{ term }}` están en {{ answer }}.'
answer_to_importers: '`{{ term }}` se importa en {{ answer }}.'
answer_to_default: 'El valor por defecto de `{{ other }}` es {{ answer }}.'
answer_to_label: 'Según los ejemplos, le corresponde la etiqueta {{ answer }}.'
answer_to_label_count: 'Asignaría la etiqueta {{ term }} a {{ answer }} de los elementos.'
answer_to_commonest_label: 'La etiqueta más frecuente sería {{ answer }}.'
answer_to_last_result: 'Antes de la llamada {{ number }}, el último valor de `{{ term }}` fue {{ answer }}.'
answer_to_returning_call: 'La primera llamada que devuelve `{{ term }}` es la {{ answer }}.'
answer_to_calls_made: 'Por orden, se llama a {{ answer }}.'
