# Chinese, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '“{{ text }}”'
numbered_document: '文档 {{ number }}'
titled_document: '*{{ title }}*（文档 {{ number }}）'
dated_document: '*{{ title }}*（文档 {{ number }}，{{ date }}）'
comma: '{{ first }}、{{ second }}'
and: '{{ first }} 和 {{ second }}'
cited_value: '{{ value }}（来源 {{ source }}）'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: '文档|文件'
reads_as_question: '问题|答案'
reads_as_absent: '未(?:提及|提到|说明|找到)|没有(?:提及|提到|说明|找到|任何|符合|文档|相关)|无法(?:确定|找到)'
reads_as_doubt: '或者?|不是|也许|可能是'

# What the prompt says.
prose_numbered: '请依次回答每个问题。'
prose_worked: '回答之前，请引用依据并逐步推理。'
json_closing: '请只用 JSON 回答，格式为 {{ shape }}。文档没有给出答案时请用 null。'
json_worked: '请在步骤中引用依据并推出答案。'
json_text: '文本'
json_number: '数字'
json_document: '文档编号'
instead_of_give_number: '请同时给出文档编号。'
instead_of_give_numbers: '请同时给出各文档的编号。'
instead_of_give_sentence: '请逐字引用。'
instead_of_give_mean: '保留两位小数。'
instead_of_give_summary: '请用该文档的语言撰写。'
instead_of_give_lines_in_json: '请逐字引用每个句子。'
instead_of_give_bullets_in_json: '请完整、逐字地抄录每个句子。'

# The first sentence, and the sources.
usual_answer: ['答案是 {{ answer }}。', '根据文档，答案是 {{ answer }}。']
usual_list: ['它们是 {{ answer }}。', '文档给出的是 {{ answer }}。']
usual_sequence: ['依次为 {{ answer }}。', '顺序是 {{ answer }}。']
usual_document: ['是 {{ answer }}。', '要找的是 {{ answer }}。']
usual_documents: ['是 {{ answer }}。', '符合条件的有 {{ answer }}。']
usual_lines: ['找到的内容如下：', '相关要点如下：']
not_in_documents: ['文档中没有提到这一点。', '这些文档未提及此事。']
there_is_none: ['没有符合条件的。', '这些文档中没有符合条件的。']
source_says: ['{{ source }} 中写道：{{ quote }}', '相关段落见 {{ source }}：{{ quote }}', '依据是 {{ source }} 中的这段话：{{ quote }}']
for_example: ['例如，{{ source }} 中写道：{{ quote }}', '其中一处见 {{ source }}：{{ quote }}']
found_in: ['出处是 {{ sources }}。', '见 {{ sources }}。']
drawn_from: ['以下内容依据 {{ sources }}。', '以下内容出自 {{ sources }}。']
passages: ['相关段落如下：', '依据如下：']
passages_in: ['{{ source }} 中的相关段落如下：', '依据是 {{ source }} 中的以下内容：']
examples: ['部分依据如下：', '相关段落包括：']
examples_in: ['{{ source }} 中的部分依据如下：', '例如，{{ source }} 中写道：']
working: ['逐步来看：', '推算过程如下：']
passage: '{{ source }}：{{ quote }}'
reason_sum: '计算过程：{{ sum }}。'

# By the form of the question.
answer_to_blank: ['空缺处是 {{ answer }}。', '原文此处是 {{ answer }}。']
answer_to_source: ['这句话出自 {{ answer }}。', '这句话在 {{ answer }} 中。']
answer_to_following: '下一句是：{{ answer }}。'
answer_to_which: ['提到“{{ term }}”的是 {{ answer }}。', '“{{ term }}”出现在 {{ answer }} 中。']
absent_to_which: '没有任何文档提到“{{ term }}”。'
answer_to_both: '同时提到“{{ term }}”和“{{ other }}”的是 {{ answer }}。'
absent_to_both: '没有任何文档同时提到“{{ term }}”和“{{ other }}”。'
answer_to_without: '提到“{{ term }}”而不含“{{ other }}”的是 {{ answer }}。'
answer_to_count: ['有 {{ answer }} 篇文档提到“{{ term }}”。', '“{{ term }}”出现在 {{ answer }} 篇文档中。']
answer_to_earliest: '最早提到“{{ term }}”的是 {{ answer }}。'
answer_to_latest: '最晚提到“{{ term }}”的是 {{ answer }}。'
answer_to_order: '按首次出现的顺序，依次为 {{ answer }}。'
answer_to_facts: '文档中关于“{{ term }}”的内容如下：'
answer_to_first_speaker: '最先说“{{ term }}”的是 {{ answer }}。'
answer_to_last_speaker: '最后说“{{ term }}”的是 {{ answer }}。'
answer_to_top_speaker: '在最多次发言中说到“{{ term }}”的是 {{ answer }}。'
answer_to_all_speakers: '说过“{{ term }}”的依次是 {{ answer }}。'
answer_to_next_speaker: '下一个达到该长度的发言来自 {{ answer }}。'
answer_to_last_turn: '在最后一次这样的发言中，{{ speaker }} 说：{{ answer }}。'
answer_to_first_revision: '最早含有这句话的版本是 {{ answer }}。'
answer_to_last_revision: '最晚含有这句话的版本是 {{ answer }}。'
answer_to_in_force: '在 {{ date }}，此处的措辞是 {{ answer }}。'
answer_to_changed: '修改了“{{ heading }}”一节的是 {{ answer }}。'
answer_to_added: '{{ other }} 的版本新增或改写了以下内容：'
answer_to_removed: '{{ other }} 的版本删除或改写了以下内容：'
answer_to_majority: '按空格顺序，多数副本写的是 {{ answer }}。'
answer_to_differences: '在与多数副本不同的地方，副本 {{ number }} 写的是 {{ answer }}。'
answer_to_passages: '各空缺处依次应填 {{ answer }}。'
answer_to_headings: '缺失的标题依次是 {{ answer }}。'
answer_to_cell: '该行的“{{ column }}”是 {{ answer }}。'
answer_to_matching_rows: '这些行的“{{ column }}”是 {{ answer }}。'
answer_to_row_count: '符合条件的有 {{ answer }} 行。'
answer_to_sum: '这些行的“{{ column }}”合计为 {{ answer }}。'
answer_to_mean: '这些行的“{{ column }}”平均值为 {{ answer }}。'
answer_to_largest_group: '出现最多的“{{ column }}”是 {{ answer }}。'
answer_to_largest_total: '“{{ other }}”合计最高的是 {{ answer }}。'
answer_to_definition: '`{{ term }}` 定义在 {{ answer }} 中。'
answer_to_callers: '调用 `{{ term }}` 的是 {{ answer }}。'
answer_to_importers: '导入 `{{ term }}` 的是 {{ answer }}。'
answer_to_default: '`{{ other }}` 的默认值是 {{ answer }}。'
answer_to_label: '根据示例，它的标签应为 {{ answer }}。'
answer_to_label_count: '有 {{ answer }} 个条目应标为 {{ term }}。'
answer_to_commonest_label: '最常见的标签是 {{ answer }}。'
answer_to_last_result: '在第 {{ number }} 次调用之前，`{{ term }}` 最后的值是 {{ answer }}。'
answer_to_returning_call: '最先返回 `{{ term }}` 的是第 {{ answer }} 次调用。'
answer_to_calls_made: '依次调用了 {{ answer }}。'
