# Russian, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '«{{ text }}»'
numbered_document: 'Документ {{ number }}'
titled_document: '*{{ title }}* (Документ {{ number }})'
dated_document: '*{{ title }}* (Документ {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} и {{ second }}'
cited_value: '{{ value }} (источник {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'документ[а-я]{0,3}(?: №)?'
reads_as_question: 'вопрос|ответ'
reads_as_absent: '\bне (?:указан|упомина|говорится|сказано|встреча|найден|удалось найти)|\bни (?:в одном|один)\b|\bтаких\b[^.]{0,30}\bнет\b|\bнет (?:информации|сведений|данных)'
reads_as_doubt: '\b(?:или|либо|не|возможно|может быть)\b'

# What the prompt says.
prose_numbered: 'Ответьте на вопросы по порядку.'
prose_worked: 'Перед ответом приведите цитаты и рассуждайте шаг за шагом.'
json_closing: 'Ответьте только в формате JSON вида {{ shape }}. Если в документах нет ответа, укажите null.'
json_worked: 'В шагах приведите цитаты и рассуждение, ведущее к ответу.'
json_text: 'текст'
json_number: 'число'
json_document: 'номер документа'
instead_of_give_number: 'Укажите также номер документа.'
instead_of_give_numbers: 'Укажите также номера документов.'
instead_of_give_sentence: 'Процитируйте дословно.'
instead_of_give_mean: 'Округлите до двух знаков и отделите их точкой.'
instead_of_give_summary: 'Пишите на языке этого документа.'
instead_of_give_lines_in_json: 'Процитируйте каждое предложение дословно.'
instead_of_give_bullets_in_json: 'Перепишите каждое предложение целиком и дословно.'

# The first sentence, and the sources.
usual_answer: ['Это {{ answer }}.', 'Согласно документам, это {{ answer }}.']
usual_list: ['Это {{ answer }}.', 'В документах указано следующее: {{ answer }}.']
usual_sequence: ['По порядку: {{ answer }}.', 'Порядок такой: {{ answer }}.']
usual_document: ['Это {{ answer }}.', 'Нужный источник — {{ answer }}.']
usual_documents: ['Это {{ answer }}.', 'Подходят следующие: {{ answer }}.']
usual_lines: ['Вот что удалось найти:', 'Вот основные пункты:']
not_in_documents: ['В документах это не указано.', 'Об этом в документах не говорится.']
there_is_none: ['Таких нет.', 'Таких в этих документах нет.']
source_says: ['В источнике {{ source }} сказано: {{ quote }}', 'Нужное место есть в источнике {{ source }}: {{ quote }}', 'Это следует из источника {{ source }}: {{ quote }}']
for_example: ['Например, в источнике {{ source }} сказано: {{ quote }}', 'Один из фрагментов есть в источнике {{ source }}: {{ quote }}']
found_in: ['Источник: {{ sources }}.', 'См. {{ sources }}.']
drawn_from: ['Основание: {{ sources }}.', 'Материал для ответа: {{ sources }}.']
passages: ['Вот нужные фрагменты:', 'Ответ основан на следующем:']
passages_in: ['Вот нужные фрагменты из источника {{ source }}:', 'Ответ основан на этих местах источника {{ source }}:']
examples: ['Вот некоторые из фрагментов:', 'Среди нужных фрагментов есть такие:']
examples_in: ['Вот некоторые фрагменты из источника {{ source }}:', 'Например, в источнике {{ source }} сказано:']
working: ['По шагам:', 'Ход решения:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'Расчёт: {{ sum }}.'

# By the form of the question.
answer_to_blank: ['На месте пропуска стоит {{ answer }}.', 'В оригинале здесь {{ answer }}.']
answer_to_source: ['Источник этого предложения — {{ answer }}.', 'Это предложение содержит {{ answer }}.']
answer_to_following: 'Следующее предложение: {{ answer }}.'
answer_to_which: ['«{{ term }}» упоминается здесь: {{ answer }}.', '«{{ term }}» встречается в следующих источниках: {{ answer }}.']
absent_to_which: 'Ни в одном документе «{{ term }}» не упоминается.'
answer_to_both: 'И «{{ term }}», и «{{ other }}» встречаются здесь: {{ answer }}.'
absent_to_both: 'Ни в одном документе «{{ term }}» и «{{ other }}» не встречаются вместе.'
answer_to_without: '«{{ term }}» без «{{ other }}» встречается здесь: {{ answer }}.'
answer_to_count: ['Число документов с упоминанием «{{ term }}» — {{ answer }}.', 'Документов, где встречается «{{ term }}», всего {{ answer }}.']
answer_to_earliest: 'Раньше всех «{{ term }}» упоминает {{ answer }}.'
answer_to_latest: 'Позже всех «{{ term }}» упоминает {{ answer }}.'
answer_to_order: 'В порядке первого упоминания: {{ answer }}.'
answer_to_facts: 'Вот что в документах сказано о «{{ term }}»:'
answer_to_first_speaker: 'Раньше всех слово «{{ term }}» произносит {{ answer }}.'
answer_to_last_speaker: 'Позже всех слово «{{ term }}» произносит {{ answer }}.'
answer_to_top_speaker: 'В наибольшем числе реплик слово «{{ term }}» произносит {{ answer }}.'
answer_to_all_speakers: 'Слово «{{ term }}» произносят, в таком порядке: {{ answer }}.'
answer_to_next_speaker: 'Следующую реплику такой длины произносит {{ answer }}.'
answer_to_last_turn: 'В последней такой реплике {{ speaker }} говорит: {{ answer }}.'
answer_to_first_revision: 'Самая ранняя редакция с этим предложением — {{ answer }}.'
answer_to_last_revision: 'Самая поздняя редакция с этим предложением — {{ answer }}.'
answer_to_in_force: 'На {{ date }} формулировка была такой: {{ answer }}.'
answer_to_changed: 'Раздел «{{ heading }}» изменён здесь: {{ answer }}.'
answer_to_added: 'В редакции от {{ other }} добавлено или переформулировано следующее:'
answer_to_removed: 'В редакции от {{ other }} удалено или переформулировано следующее:'
answer_to_majority: 'В большинстве копий в пропусках по порядку стоит: {{ answer }}.'
answer_to_differences: 'В отличие от большинства, в копии {{ number }} стоит: {{ answer }}.'
answer_to_passages: 'В пропуски по порядку подходят {{ answer }}.'
answer_to_headings: 'Пропущенные заголовки по порядку: {{ answer }}.'
answer_to_cell: 'В этой строке в столбце «{{ column }}» стоит {{ answer }}.'
answer_to_matching_rows: 'В этих строках в столбце «{{ column }}» стоит: {{ answer }}.'
answer_to_row_count: 'Число подходящих строк — {{ answer }}.'
answer_to_sum: 'Сумма по столбцу «{{ column }}» в этих строках — {{ answer }}.'
answer_to_mean: 'Среднее по столбцу «{{ column }}» в этих строках — {{ answer }}.'
answer_to_largest_group: 'Чаще всего в столбце «{{ column }}» встречается {{ answer }}.'
answer_to_largest_total: 'Наибольшую сумму по столбцу «{{ other }}» даёт {{ answer }}.'
answer_to_definition: 'Определение `{{ term }}` содержит {{ answer }}.'
answer_to_callers: 'Вызовы `{{ term }}` есть в {{ answer }}.'
answer_to_importers: '`{{ term }}` импортируется здесь: {{ answer }}.'
answer_to_default: 'Значение `{{ other }}` по умолчанию — {{ answer }}.'
answer_to_label: 'Судя по примерам, подходит метка {{ answer }}.'
answer_to_label_count: 'Число элементов с меткой {{ term }} — {{ answer }}.'
answer_to_commonest_label: 'Самой частой была бы метка {{ answer }}.'
answer_to_last_result: 'Перед вызовом {{ number }} последним значением `{{ term }}` было {{ answer }}.'
answer_to_returning_call: 'Впервые `{{ term }}` возвращает вызов {{ answer }}.'
answer_to_calls_made: 'По порядку вызываются {{ answer }}.'
