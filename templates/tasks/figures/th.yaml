# Thai. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: 'หน่วย ?: ?พัน(?!ล้าน)'
  millions: 'หน่วย ?: ?ล้าน'
  billions: 'หน่วย ?: ?พันล้าน'
  dollars: 'ดอลลาร์'
  period: 'ปี'
  change: 'เปลี่ยนแปลง'
  notes: 'หมายเหตุ'
  not_a_year: 'ไตรมาส'
  total: 'รวม'
  measure: 'รายได้|ต้นทุน|ค่าใช้จ่าย|กำไร|สินทรัพย์|หนี้สิน'
  per_share: 'ต่อหุ้น'

annual_report: 'รายงานประจำปี {{ year }} ของ {{ company }}'
annual_reports: 'รายงานประจำปี {{ years }} ของ {{ company }}'
in_quotes: '“{{ text }}”'
in_section: '{{ item }} ภายใต้ {{ text }}'
in_total: '{{ item }} ในรายละเอียดของ {{ text }}'
in_heading: '{{ item }} ในหัวข้อ {{ text }}'
in_balance_sheet: '{{ item }} ในงบดุล'
in_income_statement: '{{ item }} ในงบกำไรขาดทุน'
in_cash_flow_statement: '{{ item }} ในงบกระแสเงินสด'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} และ {{ second }}'

money: '{{ currency }}{{ number }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['พัน', 'ล้าน', 'พันล้าน']
percentage: '{{ number }}%'
agreement: 'ใช่'

ask_value:
  - 'ตาม {{ report }} รายการ {{ item }} ของปี {{ year }} เป็นเท่าใด'
  - 'ขอตัวเลขปี {{ year }} ของรายการ {{ item }} จาก {{ report }} หน่อย'
ask_growth:
  - 'ตาม {{ report }} รายการ {{ item }} จากปี {{ start }} ถึงปี {{ year }} เปลี่ยนไปกี่เปอร์เซ็นต์'
  - 'อัตราการเติบโตของ {{ item }} จากปี {{ start }} ถึงปี {{ year }} เป็นเท่าใด ให้ใช้ {{ report }} เป็นแหล่งข้อมูล'
ask_difference:
  - 'ตาม {{ report }} รายการ {{ item }} จากปี {{ start }} ถึงปี {{ year }} เปลี่ยนไปเป็นจำนวนเท่าใด'
  - 'ผลต่างของ {{ item }} ระหว่างปี {{ start }} กับปี {{ year }} เป็นเท่าใด ให้ใช้ {{ report }} เป็นแหล่งข้อมูล'
ask_share:
  - 'ตาม {{ report }} รายการ {{ item }} ในปี {{ year }} มีสัดส่วนใน {{ total }} กี่เปอร์เซ็นต์'
  - 'สัดส่วนของ {{ item }} ใน {{ total }} สำหรับปี {{ year }} เป็นเท่าใด ให้ใช้ {{ report }} เป็นแหล่งข้อมูล'
ask_margin:
  - 'ตาม {{ report }} รายการ {{ item }} ในปี {{ year }} เทียบกับ {{ total }} คิดเป็นกี่เปอร์เซ็นต์'
  - 'อัตราส่วนของ {{ item }} ต่อ {{ total }} สำหรับปี {{ year }} เป็นเท่าใด ให้ใช้ {{ report }} เป็นแหล่งข้อมูล'
ask_series:
  - 'จาก {{ reports }} ขอรายการ {{ item }} ตั้งแต่ปี {{ start }} ถึงปี {{ year }} เป็นรายปี'
  - 'แนวโน้มของ {{ item }} ตั้งแต่ปี {{ start }} ถึงปี {{ year }} แต่ละปีเป็นเท่าใด ให้ใช้ {{ reports }} เป็นแหล่งข้อมูล'
ask_best_year:
  - 'จากตัวเลขปี {{ start }} ถึงปี {{ year }} ใน {{ reports }} รายการ {{ item }} เติบโตเร็วที่สุดในปีใด และกี่เปอร์เซ็นต์'
  - 'ดูรายการ {{ item }} ตั้งแต่ปี {{ start }} ถึงปี {{ year }} ใน {{ reports }} แล้วบอกว่าปีใดมีอัตราการเติบโตสูงสุด และเท่าใด'
ask_highest:
  - 'เปรียบเทียบ {{ item }} ใน {{ reports }} โดยใช้ปีล่าสุดของแต่ละฉบับ บริษัทใดสูงที่สุด และสูงกว่าเป็นจำนวนเท่าใด'
  - 'ตาม {{ reports }} บริษัทใดมี {{ item }} ในปีล่าสุดมากที่สุด และนำอยู่เป็นจำนวนเท่าใด'
ask_agree:
  - 'ใน {{ reports }} รายการ {{ item }} ของปี {{ year }} ตรงกันหรือไม่ ถ้าไม่ตรง แต่ละฉบับระบุเท่าใด'
  - 'ตรวจตัวเลขปี {{ year }} ของ {{ item }} ใน {{ reports }} ว่าเท่ากันหรือไม่ ถ้าเปลี่ยนไป ขอทั้งสองตัวเลข'

give_value: 'ตอบเป็นตัวเลขพร้อมหน่วย หรือ “ไม่ได้ระบุ” หากรายงานไม่มีข้อมูลนี้'
give_growth: 'ตอบเป็นเปอร์เซ็นต์ ใส่เครื่องหมายลบหากลดลง'
give_difference: 'ตอบเป็นจำนวนพร้อมหน่วย ใส่เครื่องหมายลบหากลดลง'
give_series: 'ตอบตัวเลขพร้อมหน่วย เริ่มจากปีแรกสุด คั่นด้วยอัฒภาค (;)'
give_best_year: 'ตอบปี ตามด้วยอัฒภาค (;) และเปอร์เซ็นต์'
give_highest: 'ตอบชื่อบริษัทหรือชื่อรายงาน ตามด้วยอัฒภาค (;) และส่วนต่างจากอันดับถัดไปพร้อมหน่วย'
give_agree: 'ตอบ “ใช่” หรือให้ตัวเลขทั้งสองพร้อมหน่วย เริ่มจากรายงานฉบับก่อน คั่นด้วยอัฒภาค (;)'
rule_rounding: 'ปัดเปอร์เซ็นต์เป็นทศนิยมหนึ่งตำแหน่ง'

note_figure: 'สำหรับปี {{ year }} คือ {{ figure }}'
note_years: 'ตารางไม่มีคอลัมน์ของปี {{ year }}'

source_statement: 'ตาราง {{ heading }} ใน {{ report }}'
source_heading: 'หัวข้อ {{ heading }} ใน {{ report }}'
prose_source:
  - 'ที่มา: บรรทัด {{ label }} {{ source }}'
  - 'ดูได้ที่บรรทัด {{ label }} {{ source }}'
prose_sources: 'ที่มา: บรรทัด {{ label }} และ {{ total }} {{ source }}'
prose_thousands: 'ตารางนั้นมีหน่วยเป็นพัน และในที่นี้เขียนเป็นจำนวนเต็ม'
prose_converted: 'รายงานใช้หน่วยต่างกัน จึงแปลงตัวเลขเป็นหน่วยที่ใหญ่กว่าและปัดเศษ'
prose_outflow: 'รายการนี้แสดงเป็นค่าลบเพราะเป็นเงินจ่ายออกหรือรายการหัก'
prose_value:
  - 'ในปี {{ year }} รายการ {{ item }} เท่ากับ {{ answer }}'
  - 'รายงานระบุ {{ item }} ของปี {{ year }} ไว้ที่ {{ answer }}'
prose_previous: 'ส่วนปี {{ year }} อยู่ที่ {{ figure }}'
prose_absent: 'บรรทัด {{ label }} {{ source }} มีเฉพาะปี {{ years }} สำหรับปี {{ year }} ต้องใช้รายงานฉบับก่อนหน้า'
prose_rise:
  - 'รายการ {{ item }} เพิ่มขึ้น {{ answer }} จาก {{ old }} ในปี {{ start }} เป็น {{ new }} ในปี {{ year }} คำนวณได้จาก {{ sum }}'
  - 'เพิ่มขึ้น {{ answer }} โดย {{ item }} อยู่ที่ {{ old }} ในปี {{ start }} และ {{ new }} ในปี {{ year }} คำนวณได้จาก {{ sum }}'
prose_fall: 'รายการ {{ item }} ลดลงจาก {{ old }} ในปี {{ start }} เป็น {{ new }} ในปี {{ year }} เปลี่ยนไป {{ answer }} คำนวณได้จาก {{ sum }}'
prose_ratio: 'คิดเป็น {{ answer }} ในปี {{ year }} รายการ {{ item }} อยู่ที่ {{ part }} และ {{ total }} อยู่ที่ {{ whole }} คำนวณได้จาก {{ sum }}'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }} ปี {{ year }}'
prose_series: "ตัวเลขของ {{ item }} รายปีเป็นดังนี้:\n\n{{ lines }}"
prose_best_year: "รายการ {{ item }} เติบโตเร็วที่สุดในปี {{ year }} ที่ {{ answer }} คำนวณได้จาก {{ sum }} ตัวเลขรายปีเป็นดังนี้:\n\n{{ lines }}"
prose_highest: "{{ winner }} มี {{ item }} สูงที่สุด นำอยู่ {{ answer }} ({{ sum }}):\n\n{{ lines }}"
prose_agree: '{{ answer }} รายงานทั้งสองฉบับระบุ {{ item }} ของปี {{ year }} ไว้ที่ {{ old }}'
prose_differ: 'ต่างกัน {{ gap }} สำหรับ {{ item }} ของปี {{ year }} รายงานปี {{ first }} ระบุ {{ old }} ส่วนรายงานปี {{ second }} ระบุ {{ new }}'
