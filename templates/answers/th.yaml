# Thai, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '“{{ text }}”'
numbered_document: 'เอกสาร {{ number }}'
titled_document: '*{{ title }}* (เอกสาร {{ number }})'
dated_document: '*{{ title }}* (เอกสาร {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} และ {{ second }}'
cited_value: '{{ value }} (แหล่งที่มา {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'เอกสาร(?:ที่|หมายเลข)?'
reads_as_question: 'คำถาม(?:ที่)?|คำตอบ|ข้อ'
reads_as_absent: 'ไม่ได้(?:ระบุ|กล่าวถึง)|ไม่มี(?:เอกสาร|ข้อมูล|รายการ)|ไม่พบ'
reads_as_doubt: 'หรือ|ไม่ใช่|อาจจะ'

# What the prompt says.
prose_numbered: 'โปรดตอบคำถามแต่ละข้อตามลำดับ'
prose_worked: 'ก่อนตอบ ให้ยกหลักฐานและให้เหตุผลทีละขั้น'
json_closing: 'ตอบเป็น JSON เท่านั้น ในรูปแบบ {{ shape }} หากเอกสารไม่ได้ให้คำตอบไว้ ให้ใช้ null'
json_worked: 'ในแต่ละขั้น ให้ยกหลักฐานและให้เหตุผลที่นำไปสู่คำตอบ'
json_text: 'ข้อความ'
json_number: 'ตัวเลข'
json_document: 'หมายเลขเอกสาร'
instead_of_give_number: 'โปรดระบุหมายเลขเอกสารด้วย'
instead_of_give_numbers: 'โปรดระบุหมายเลขของแต่ละเอกสารด้วย'
instead_of_give_sentence: 'ยกข้อความมาให้ตรงทุกคำ'
instead_of_give_mean: 'ปัดเป็นทศนิยมสองตำแหน่ง'
instead_of_give_summary: 'เขียนเป็นภาษาเดียวกับเอกสารนั้น'
instead_of_give_lines_in_json: 'ยกแต่ละประโยคมาให้ตรงทุกคำ'
instead_of_give_bullets_in_json: 'คัดลอกแต่ละประโยคให้ครบและตรงทุกคำ'

# The first sentence, and the sources.
usual_answer: ['คำตอบคือ {{ answer }}', 'ตามเอกสาร คำตอบคือ {{ answer }}']
usual_list: ['ได้แก่ {{ answer }}', 'เอกสารระบุไว้ว่าเป็น {{ answer }}']
usual_sequence: ['ตามลำดับคือ {{ answer }}', 'ลำดับคือ {{ answer }}']
usual_document: ['คือ {{ answer }}', 'ฉบับที่ต้องการคือ {{ answer }}']
usual_documents: ['ได้แก่ {{ answer }}', 'ฉบับที่ตรงเงื่อนไขคือ {{ answer }}']
usual_lines: ['สิ่งที่พบมีดังนี้:', 'ประเด็นที่เกี่ยวข้องมีดังนี้:']
not_in_documents: ['เอกสารไม่ได้ระบุเรื่องนี้ไว้', 'ไม่พบข้อมูลนี้ในเอกสาร']
there_is_none: ['ไม่มีรายการที่ตรงเงื่อนไข', 'ไม่พบรายการที่ตรงเงื่อนไขในเอกสารเหล่านี้']
source_says: ['{{ source }} ระบุว่า {{ quote }}', 'ข้อความที่เกี่ยวข้องอยู่ใน {{ source }}: {{ quote }}', 'ดูได้จาก {{ source }} ซึ่งเขียนว่า {{ quote }}']
for_example: ['ตัวอย่างเช่น {{ source }} ระบุว่า {{ quote }}', 'ข้อความหนึ่งอยู่ใน {{ source }}: {{ quote }}']
found_in: ['ที่มาคือ {{ sources }}', 'ดูได้ที่ {{ sources }}']
drawn_from: ['ข้อมูลนี้อ้างอิงจาก {{ sources }}', 'ข้อมูลนี้มาจาก {{ sources }}']
passages: ['ข้อความที่เกี่ยวข้องมีดังนี้:', 'หลักฐานมีดังนี้:']
passages_in: ['ข้อความที่เกี่ยวข้องใน {{ source }} มีดังนี้:', 'หลักฐานจาก {{ source }} มีดังนี้:']
examples: ['หลักฐานบางส่วนมีดังนี้:', 'ข้อความที่เกี่ยวข้องบางส่วน ได้แก่:']
examples_in: ['หลักฐานบางส่วนจาก {{ source }} มีดังนี้:', 'ตัวอย่างเช่น {{ source }} ระบุว่า:']
working: ['ทีละขั้น:', 'วิธีคิดมีดังนี้:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'วิธีคำนวณคือ {{ sum }}'

# By the form of the question.
answer_to_blank: ['ข้อความที่หายไปคือ {{ answer }}', 'ต้นฉบับตรงนั้นคือ {{ answer }}']
answer_to_source: ['ประโยคนี้อยู่ใน {{ answer }}', 'ประโยคนี้มาจาก {{ answer }}']
answer_to_following: 'ประโยคถัดไปคือ {{ answer }}'
answer_to_which: ['มีการกล่าวถึง “{{ term }}” ใน {{ answer }}', '“{{ term }}” ปรากฏใน {{ answer }}']
absent_to_which: 'ไม่มีเอกสารใดกล่าวถึง “{{ term }}”'
answer_to_both: 'ทั้ง “{{ term }}” และ “{{ other }}” ปรากฏใน {{ answer }}'
absent_to_both: 'ไม่มีเอกสารใดกล่าวถึงทั้ง “{{ term }}” และ “{{ other }}”'
answer_to_without: '“{{ term }}” ปรากฏโดยปราศจาก “{{ other }}” ใน {{ answer }}'
answer_to_count: ['มี {{ answer }} ฉบับที่กล่าวถึง “{{ term }}”', '“{{ term }}” ปรากฏอยู่ใน {{ answer }} ฉบับ']
answer_to_earliest: 'ฉบับที่เก่าที่สุดที่กล่าวถึง “{{ term }}” คือ {{ answer }}'
answer_to_latest: 'ฉบับล่าสุดที่กล่าวถึง “{{ term }}” คือ {{ answer }}'
answer_to_order: 'เรียงตามการปรากฏครั้งแรกคือ {{ answer }}'
answer_to_facts: 'เอกสารกล่าวถึง “{{ term }}” ไว้ดังนี้:'
answer_to_first_speaker: 'คนแรกที่พูดว่า “{{ term }}” คือ {{ answer }}'
answer_to_last_speaker: 'คนสุดท้ายที่พูดว่า “{{ term }}” คือ {{ answer }}'
answer_to_top_speaker: 'คนที่พูดว่า “{{ term }}” ในจำนวนรอบมากที่สุดคือ {{ answer }}'
answer_to_all_speakers: 'ผู้ที่พูดว่า “{{ term }}” ตามลำดับคือ {{ answer }}'
answer_to_next_speaker: 'คนถัดไปที่พูดยาวถึงเกณฑ์นั้นคือ {{ answer }}'
answer_to_last_turn: 'ในรอบสุดท้ายที่ตรงเงื่อนไข {{ speaker }} พูดว่า {{ answer }}'
answer_to_first_revision: 'ฉบับแรกสุดที่มีประโยคนี้คือ {{ answer }}'
answer_to_last_revision: 'ฉบับล่าสุดที่มีประโยคนี้คือ {{ answer }}'
answer_to_in_force: 'ณ วันที่ {{ date }} ถ้อยคำตรงนั้นคือ {{ answer }}'
answer_to_changed: 'หัวข้อ “{{ heading }}” ถูกแก้ไขใน {{ answer }}'
answer_to_added: 'ฉบับวันที่ {{ other }} เพิ่มหรือแก้ถ้อยคำต่อไปนี้:'
answer_to_removed: 'ฉบับวันที่ {{ other }} ลบหรือแก้ถ้อยคำต่อไปนี้:'
answer_to_majority: 'ตามลำดับช่องว่าง สำเนาส่วนใหญ่เขียนว่า {{ answer }}'
answer_to_differences: 'ในจุดที่ต่างจากส่วนใหญ่ สำเนา {{ number }} เขียนว่า {{ answer }}'
answer_to_passages: 'ช่องว่างตามลำดับคือ {{ answer }}'
answer_to_headings: 'หัวข้อที่หายไปตามลำดับคือ {{ answer }}'
answer_to_cell: '“{{ column }}” ของแถวนั้นคือ {{ answer }}'
answer_to_matching_rows: '“{{ column }}” ของแถวเหล่านั้นคือ {{ answer }}'
answer_to_row_count: 'มี {{ answer }} แถวที่ตรงเงื่อนไข'
answer_to_sum: 'ผลรวมของ “{{ column }}” ในแถวเหล่านั้นคือ {{ answer }}'
answer_to_mean: 'ค่าเฉลี่ยของ “{{ column }}” ในแถวเหล่านั้นคือ {{ answer }}'
answer_to_largest_group: '“{{ column }}” ที่พบบ่อยที่สุดคือ {{ answer }}'
answer_to_largest_total: 'กลุ่มที่มีผลรวมของ “{{ other }}” สูงที่สุดคือ {{ answer }}'
answer_to_definition: '`{{ term }}` ถูกนิยามไว้ใน {{ answer }}'
answer_to_callers: '`{{ term }}` ถูกเรียกโดย {{ answer }}'
answer_to_importers: 'มีการนำเข้า `{{ term }}` ใน {{ answer }}'
answer_to_default: 'ค่าเริ่มต้นของ `{{ other }}` คือ {{ answer }}'
answer_to_label: 'ตามตัวอย่าง ป้ายกำกับของรายการนี้คือ {{ answer }}'
answer_to_label_count: 'มี {{ answer }} รายการที่ควรได้ป้ายกำกับ {{ term }}'
answer_to_commonest_label: 'ป้ายกำกับที่พบบ่อยที่สุดคือ {{ answer }}'
answer_to_last_result: 'ก่อนการเรียกครั้งที่ {{ number }} ค่าล่าสุดของ `{{ term }}` คือ {{ answer }}'
answer_to_returning_call: '`{{ term }}` ถูกส่งกลับครั้งแรกในการเรียกครั้งที่ {{ answer }}'
answer_to_calls_made: 'การเรียกตามลำดับคือ {{ answer }}'
