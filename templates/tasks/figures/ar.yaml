# Arabic. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: 'بآلاف|بالآلاف|بالألف'
  millions: 'بملايين|بالملايين|بالمليون'
  billions: 'بمليارات|بالمليارات'
  dollars: 'الدولارات|دولار'
  euros: 'اليورو|يورو'
  period: 'السنة|سنة|عام'
  change: 'التغير'
  notes: 'إيضاح'
  not_a_year: 'الربع|ربع'
  total: 'إجمالي|مجموع'
  measure: 'الإيرادات|المبيعات|المصروفات|الربح|الأصول|الالتزامات'
  remainder: 'أخرى'
  per_share: 'للسهم|ربحية السهم'

annual_report: 'تقرير {{ company }} السنوي لعام {{ year }}'
annual_reports: 'تقارير {{ company }} السنوية للأعوام {{ years }}'
in_quotes: '«{{ text }}»'
in_section: '{{ item }} تحت {{ text }}'
in_total: '{{ item }} في تفصيل {{ text }}'
in_heading: '{{ item }} في قسم {{ text }}'
in_balance_sheet: '{{ item }} في الميزانية العمومية'
in_income_statement: '{{ item }} في قائمة الدخل'
in_cash_flow_statement: '{{ item }} في قائمة التدفقات النقدية'
list_comma: '{{ first }}، {{ second }}'
list_and: '{{ first }} و{{ second }}'

money: '{{ number }} {{ currency }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['ألف', 'مليون', 'مليار']
percentage: '{{ number }}%'
agreement: 'نعم'

ask_value:
  - 'بحسب {{ report }}، كم بلغ بند {{ item }} في عام {{ year }}؟'
  - 'أحتاج إلى رقم عام {{ year }} لبند {{ item }}. ما هو بحسب {{ report }}؟'
ask_growth:
  - 'بحسب {{ report }}، ما النسبة المئوية لتغير بند {{ item }} من {{ start }} إلى {{ year }}؟'
  - 'ما معدل نمو بند {{ item }} بين {{ start }} و{{ year }}؟ استخدم {{ report }}.'
ask_difference:
  - 'بحسب {{ report }}، ما مقدار تغير بند {{ item }} من {{ start }} إلى {{ year }}؟'
  - 'ما التغير المطلق في بند {{ item }} بين {{ start }} و{{ year }}؟ استخدم {{ report }}.'
ask_share:
  - 'بحسب {{ report }}، ما حصة بند {{ item }} من {{ total }} في عام {{ year }}؟'
  - 'كم في المئة من {{ total }} شكّل بند {{ item }} في عام {{ year }}؟ استخدم {{ report }}.'
ask_margin:
  - 'من {{ report }}، احسب بند {{ item }} كنسبة مئوية من {{ total }} لعام {{ year }}.'
  - 'ما نسبة بند {{ item }} إلى {{ total }} في عام {{ year }}؟ استخدم {{ report }}.'
ask_series:
  - 'من {{ reports }}، اذكر بند {{ item }} لكل عام من {{ start }} إلى {{ year }}.'
  - 'كيف تطور بند {{ item }} عامًا بعام من {{ start }} إلى {{ year }}؟ استخدم {{ reports }}.'
ask_best_year:
  - 'في أرقام الأعوام من {{ start }} إلى {{ year }}، في أي عام كان نمو بند {{ item }} هو الأسرع، وبأي نسبة؟ استخدم {{ reports }}.'
  - 'خذ بند {{ item }} من {{ start }} إلى {{ year }} من {{ reports }}. أي عام شهد أعلى معدل نمو، وكم كان؟'
ask_highest:
  - 'قارن بند {{ item }} في {{ reports }}، لآخر عام في كل منها. أي شركة هي الأعلى، وبأي مبلغ؟'
  - 'بحسب {{ reports }}، أي شركة تتصدر في بند {{ item }} في آخر عام لها، وما الفارق؟'
ask_agree:
  - 'هل تتفق {{ reports }} على بند {{ item }} لعام {{ year }}؟ وإن لم تتفق، فماذا يذكر كل منها؟'
  - 'راجع رقم عام {{ year }} لبند {{ item }} في {{ reports }}. هل هو نفسه؟ إن تغير فاذكر الرقمين.'

give_value: 'اذكر الرقم مع وحدته، أو «غير مذكور» إن لم يرد في التقرير.'
give_growth: 'اذكر نسبة مئوية، مع إشارة السالب عند الانخفاض.'
give_difference: 'اذكر المقدار مع وحدته، ومع إشارة السالب عند الانخفاض.'
give_series: 'اذكر الأرقام مع وحداتها بدءًا من أقدم عام، وافصل بينها بفاصلة منقوطة.'
give_best_year: 'اذكر العام، ثم فاصلة منقوطة، ثم النسبة المئوية.'
give_highest: 'اذكر الشركة أو عنوان تقريرها، ثم فاصلة منقوطة، ثم الفارق عن التي تليها مع وحدته.'
give_agree: 'أجب بـ«نعم»، أو اذكر الرقمين مع وحدتيهما بدءًا برقم التقرير الأقدم، وافصل بينهما بفاصلة منقوطة.'
rule_rounding: 'قرّب النسبة المئوية إلى منزلة عشرية واحدة.'

note_figure: 'لعام {{ year }}، هذا يساوي {{ figure }}.'
note_years: 'ليس في الجدول عمود لعام {{ year }}.'

source_statement: 'جدول {{ heading }} في {{ report }}'
source_heading: 'قسم {{ heading }} في {{ report }}'
prose_source:
  - 'المصدر: سطر {{ label }} في {{ source }}.'
  - 'انظر سطر {{ label }} في {{ source }}.'
prose_sources: 'المصدر: سطرا {{ label }} و{{ total }} في {{ source }}.'
prose_thousands: 'الأرقام هناك بالآلاف، وقد كُتبت هنا كاملة.'
prose_converted: 'تستخدم التقارير وحدات مختلفة، لذا حُوّلت الأرقام إلى الوحدة الأكبر وقُرّبت.'
prose_outflow: 'يظهر البند هناك سالبًا لأنه تدفق خارج أو خصم.'
prose_value:
  - 'في عام {{ year }} بلغ بند {{ item }} {{ answer }}.'
  - 'رقم عام {{ year }} لبند {{ item }} هو {{ answer }}.'
prose_previous: 'وفي عام {{ year }} كان {{ figure }}.'
prose_absent: 'يغطي سطر {{ label }} في {{ source }} الأعوام {{ years }} فقط. ولعام {{ year }} يلزم تقرير أقدم.'
prose_rise:
  - 'ارتفع بند {{ item }} بمقدار {{ answer }}، من {{ old }} في {{ start }} إلى {{ new }} في {{ year }}. الحساب: {{ sum }}.'
  - 'بلغت الزيادة {{ answer }}: كان بند {{ item }} {{ old }} في {{ start }} وأصبح {{ new }} في {{ year }}. الحساب: {{ sum }}.'
prose_fall: 'انخفض بند {{ item }} من {{ old }} في {{ start }} إلى {{ new }} في {{ year }}، بتغير قدره {{ answer }}. الحساب: {{ sum }}.'
prose_ratio: 'النسبة هي {{ answer }}. في عام {{ year }} بلغ {{ item }} {{ part }} وبلغ {{ total }} {{ whole }}. الحساب: {{ sum }}.'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }}، {{ year }}'
prose_series: "هذه أرقام بند {{ item }} عامًا بعام:\n\n{{ lines }}"
prose_best_year: "كان أسرع نمو لبند {{ item }} في عام {{ year }}، بنسبة {{ answer }}. الحساب: {{ sum }}. وهذه الأرقام عامًا بعام:\n\n{{ lines }}"
prose_highest: "تتصدر {{ winner }} في بند {{ item }} بفارق {{ answer }} ({{ sum }}):\n\n{{ lines }}"
prose_agree: '{{ answer }}. يذكر التقريران {{ old }} لبند {{ item }} في عام {{ year }}.'
prose_differ: 'يختلفان بمقدار {{ gap }}. لبند {{ item }} في عام {{ year }}، يذكر تقرير {{ first }} مبلغ {{ old }}، ويذكر تقرير {{ second }} مبلغ {{ new }}.'
