# Arabic, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '«{{ text }}»'
numbered_document: 'المستند {{ number }}'
titled_document: '*{{ title }}* (المستند {{ number }})'
dated_document: '*{{ title }}* (المستند {{ number }}، {{ date }})'
comma: '{{ first }}، {{ second }}'
and: '{{ first }} و{{ second }}'
cited_value: '{{ value }} (المصدر {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: '(?:ال)?مستند(?:ات|ان|ين)?(?: رقم)?'
reads_as_question: 'السؤال|الإجابة'
reads_as_absent: 'غير مذكور|لا [يت]ذكر|لم [يت]ُ?ذكر|لا [يت]وجد|لم أجد'
reads_as_doubt: '\b(?:أو|ليس|ليست|ربما)\b'

# What the prompt says.
prose_numbered: 'أجب عن الأسئلة بالترتيب.'
prose_worked: 'اقتبس الأدلة وفكّر خطوة بخطوة قبل أن تجيب.'
json_closing: 'أجب بصيغة JSON فقط، على الشكل {{ shape }}. استخدم null إذا لم تذكر المستندات الإجابة.'
json_worked: 'في الخطوات، اقتبس الأدلة واستدل بها على الإجابة.'
json_text: 'نص'
json_number: 'عدد'
json_document: 'رقم المستند'
instead_of_give_number: 'اذكر رقم المستند أيضًا.'
instead_of_give_numbers: 'اذكر أرقام المستندات أيضًا.'
instead_of_give_sentence: 'اقتبس النص حرفيًا.'
instead_of_give_mean: 'قرّب إلى منزلتين عشريتين، واكتب نقطة قبلهما.'
instead_of_give_summary: 'اكتب بلغة ذلك المستند.'
instead_of_give_lines_in_json: 'اقتبس كل جملة حرفيًا.'
instead_of_give_bullets_in_json: 'انسخ كل جملة كاملة وحرفيًا.'

# The first sentence, and the sources.
usual_answer: ['الإجابة هي {{ answer }}.', 'بحسب المستندات، الإجابة هي {{ answer }}.']
usual_list: ['هي {{ answer }}.', 'تذكر المستندات {{ answer }}.']
usual_sequence: ['هي بالترتيب: {{ answer }}.', 'الترتيب هو {{ answer }}.']
usual_document: ['إنه {{ answer }}.', 'المطلوب هو {{ answer }}.']
usual_documents: ['هي {{ answer }}.', 'ينطبق ذلك على {{ answer }}.']
usual_lines: ['هذا ما وجدته:', 'هذه هي النقاط ذات الصلة:']
not_in_documents: ['لا تذكر المستندات ذلك.', 'هذا غير مذكور في هذه المستندات.']
there_is_none: ['لا يوجد شيء من ذلك.', 'لا يوجد شيء من ذلك في هذه المستندات.']
source_says: ['جاء في {{ source }}: {{ quote }}', 'المقطع المعني موجود في {{ source }}: {{ quote }}', 'يتضح ذلك من {{ source }}: {{ quote }}']
for_example: ['على سبيل المثال، جاء في {{ source }}: {{ quote }}', 'أحد المقاطع موجود في {{ source }}: {{ quote }}']
found_in: ['ورد ذلك في {{ sources }}.', 'انظر {{ sources }}.']
drawn_from: ['يستند هذا إلى {{ sources }}.', 'أخذت هذا من {{ sources }}.']
passages: ['هذه هي المقاطع ذات الصلة:', 'وهذه هي الأدلة:']
passages_in: ['هذه هي المقاطع ذات الصلة من {{ source }}:', 'وهذه هي الأدلة من {{ source }}:']
examples: ['هذه بعض الأدلة:', 'ومن المقاطع ذات الصلة:']
examples_in: ['هذه بعض الأدلة من {{ source }}:', 'على سبيل المثال، جاء في {{ source }}:']
working: ['خطوة بخطوة:', 'وهذه طريقة الحل:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'الحساب: {{ sum }}.'

# By the form of the question.
answer_to_blank: ['النص الناقص هو {{ answer }}.', 'ورد في الأصل في هذا الموضع {{ answer }}.']
answer_to_source: ['وردت هذه الجملة في {{ answer }}.', 'مصدر هذه الجملة هو {{ answer }}.']
answer_to_following: 'الجملة التالية هي: {{ answer }}.'
answer_to_which: ['ورد ذكر «{{ term }}» في {{ answer }}.', 'يظهر «{{ term }}» في {{ answer }}.']
absent_to_which: 'لا يذكر أي مستند «{{ term }}».'
answer_to_both: 'ورد كل من «{{ term }}» و«{{ other }}» في {{ answer }}.'
absent_to_both: 'لا يذكر أي مستند «{{ term }}» و«{{ other }}» معًا.'
answer_to_without: 'ورد «{{ term }}» دون «{{ other }}» في {{ answer }}.'
answer_to_count: ['عدد المستندات التي تذكر «{{ term }}» هو {{ answer }}.', 'يظهر «{{ term }}» في {{ answer }} من المستندات.']
answer_to_earliest: 'أقدم ما يذكر «{{ term }}» هو {{ answer }}.'
answer_to_latest: 'أحدث ما يذكر «{{ term }}» هو {{ answer }}.'
answer_to_order: 'بحسب ترتيب أول ذكر: {{ answer }}.'
answer_to_facts: 'هذا ما تقوله المستندات عن «{{ term }}»:'
answer_to_first_speaker: 'أول من يقول «{{ term }}» هو {{ answer }}.'
answer_to_last_speaker: 'آخر من يقول «{{ term }}» هو {{ answer }}.'
answer_to_top_speaker: 'صاحب أكبر عدد من المداخلات التي فيها «{{ term }}» هو {{ answer }}.'
answer_to_all_speakers: 'من يقولون «{{ term }}» هم بالترتيب: {{ answer }}.'
answer_to_next_speaker: 'صاحب المداخلة التالية بهذا الطول هو {{ answer }}.'
answer_to_last_turn: 'في آخر مداخلة من هذا النوع، يقول {{ speaker }}: {{ answer }}.'
answer_to_first_revision: 'أقدم إصدار فيه هذه الجملة هو {{ answer }}.'
answer_to_last_revision: 'أحدث إصدار فيه هذه الجملة هو {{ answer }}.'
answer_to_in_force: 'في {{ date }} كانت الصياغة {{ answer }}.'
answer_to_changed: 'عُدّل القسم «{{ heading }}» في {{ answer }}.'
answer_to_added: 'أضاف إصدار {{ other }} ما يلي أو أعاد صياغته:'
answer_to_removed: 'حذف إصدار {{ other }} ما يلي أو أعاد صياغته:'
answer_to_majority: 'بترتيب الفراغات، ورد في معظم النسخ {{ answer }}.'
answer_to_differences: 'في مواضع مخالفتها للأغلبية، ورد في النسخة {{ number }}: {{ answer }}.'
answer_to_passages: 'تُملأ الفجوات بالترتيب هكذا: {{ answer }}.'
answer_to_headings: 'العناوين الناقصة هي بالترتيب: {{ answer }}.'
answer_to_cell: 'قيمة «{{ column }}» في ذلك الصف هي {{ answer }}.'
answer_to_matching_rows: 'قيم «{{ column }}» في تلك الصفوف هي {{ answer }}.'
answer_to_row_count: 'عدد الصفوف المطابقة هو {{ answer }}.'
answer_to_sum: 'مجموع «{{ column }}» في تلك الصفوف هو {{ answer }}.'
answer_to_mean: 'متوسط «{{ column }}» في تلك الصفوف هو {{ answer }}.'
answer_to_largest_group: 'أكثر قيم «{{ column }}» تكرارًا هي {{ answer }}.'
answer_to_largest_total: 'أعلى مجموع في «{{ other }}» يعود إلى {{ answer }}.'
answer_to_definition: 'تعريف `{{ term }}` موجود في {{ answer }}.'
answer_to_callers: 'استدعاءات `{{ term }}` موجودة في {{ answer }}.'
answer_to_importers: 'يُستورد `{{ term }}` في {{ answer }}.'
answer_to_default: 'القيمة الافتراضية للمعامل `{{ other }}` هي {{ answer }}.'
answer_to_label: 'بحسب الأمثلة، التصنيف المناسب هو {{ answer }}.'
answer_to_label_count: 'عدد العناصر التي تأخذ التصنيف {{ term }} هو {{ answer }}.'
answer_to_commonest_label: 'التصنيف الأكثر شيوعًا هو {{ answer }}.'
answer_to_last_result: 'قبل الاستدعاء {{ number }}، كانت آخر قيمة للحقل `{{ term }}` هي {{ answer }}.'
answer_to_returning_call: 'أول ما يعيد `{{ term }}` هو الاستدعاء {{ answer }}.'
answer_to_calls_made: 'الاستدعاءات بالترتيب هي {{ answer }}.'
