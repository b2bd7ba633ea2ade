# Hindi. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: 'हज़ार में|हजार में'
  millions: 'मिलियन में'
  billions: 'बिलियन में'
  other_scales: 'लाख|करोड़'
  period: 'वित्त वर्ष|वर्ष'
  change: 'परिवर्तन'
  not_a_year: 'तिमाही|छमाही'
  total: 'कुल'
  measure: 'राजस्व|बिक्री|व्यय|लाभ|परिसंपत्तियाँ|देयताएँ'
  remainder: 'अन्य'
  per_share: 'प्रति शेयर'

annual_report: '{{ company }} की {{ year }} की वार्षिक रिपोर्ट'
annual_reports: '{{ company }} की {{ years }} की सभी वार्षिक रिपोर्ट'
in_quotes: '“{{ text }}”'
in_section: '{{ text }} के अंतर्गत {{ item }}'
in_total: '{{ text }} के ब्योरे में {{ item }}'
in_heading: 'खंड {{ text }} में {{ item }}'
in_balance_sheet: 'तुलन-पत्र में {{ item }}'
in_income_statement: 'आय विवरण में {{ item }}'
in_cash_flow_statement: 'नकदी प्रवाह विवरण में {{ item }}'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} और {{ second }}'

money: '{{ currency }}{{ number }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['हज़ार', 'मिलियन', 'बिलियन']
percentage: '{{ number }}%'
agreement: 'हाँ'

ask_value:
  - '{{ report }} के अनुसार, {{ year }} के लिए {{ item }} का आँकड़ा क्या है?'
  - 'मुझे {{ item }} का {{ year }} का आँकड़ा चाहिए। {{ report }} में यह कितना है?'
ask_growth:
  - '{{ report }} के अनुसार, {{ item }} में {{ start }} से {{ year }} तक कितने प्रतिशत बदलाव हुआ?'
  - '{{ report }} से {{ item }} की {{ start }} से {{ year }} तक की वृद्धि दर निकालिए।'
ask_difference:
  - '{{ report }} के अनुसार, {{ item }} में {{ start }} से {{ year }} तक कितनी राशि का बदलाव हुआ?'
  - '{{ report }} से {{ item }} का {{ start }} से {{ year }} तक का निरपेक्ष बदलाव निकालिए।'
ask_share:
  - '{{ report }} के अनुसार, {{ item }} का {{ year }} में {{ total }} में कितने प्रतिशत हिस्सा था?'
  - '{{ report }} से निकालिए कि {{ item }} की {{ year }} में {{ total }} में क्या हिस्सेदारी थी।'
ask_margin:
  - '{{ report }} के अनुसार, {{ item }} वर्ष {{ year }} में {{ total }} का कितने प्रतिशत था?'
  - '{{ report }} से {{ item }} का {{ year }} में {{ total }} से अनुपात निकालिए।'
ask_series:
  - '{{ reports }} के आधार पर {{ item }} का {{ start }} से {{ year }} तक हर वर्ष का आँकड़ा बताइए।'
  - '{{ reports }} के अनुसार, {{ item }} वर्ष {{ start }} से {{ year }} तक साल-दर-साल कितना रहा?'
ask_best_year:
  - '{{ reports }} के {{ start }} से {{ year }} तक के आँकड़ों में {{ item }} किस वर्ष सबसे तेज़ बढ़ा, और कितने प्रतिशत?'
  - '{{ reports }} से {{ item }} के {{ start }} से {{ year }} तक के आँकड़े लीजिए। किस वर्ष वृद्धि दर सबसे अधिक थी, और कितनी?'
ask_highest:
  - '{{ reports }} में हर एक के नवीनतम वर्ष के {{ item }} की तुलना कीजिए। कौन-सी कंपनी सबसे आगे है, और कितनी राशि से?'
  - '{{ reports }} के अनुसार, अपने नवीनतम वर्ष में {{ item }} किस कंपनी का सबसे अधिक है, और अंतर कितना है?'
ask_agree:
  - 'क्या {{ reports }} में {{ year }} के लिए {{ item }} का आँकड़ा एक ही है? यदि नहीं, तो हर एक में क्या है?'
  - '{{ reports }} में {{ item }} का {{ year }} का आँकड़ा मिलाइए। क्या दोनों समान हैं? बदला हो तो दोनों बताइए।'

give_value: 'आँकड़ा इकाई सहित दीजिए, या रिपोर्ट में न हो तो “उल्लेख नहीं है” लिखिए।'
give_growth: 'प्रतिशत दीजिए, और गिरावट हो तो ऋण चिह्न लगाइए।'
give_difference: 'राशि इकाई सहित दीजिए, और गिरावट हो तो ऋण चिह्न लगाइए।'
give_series: 'सबसे पुराने वर्ष से शुरू करके आँकड़े इकाई सहित दीजिए, और उन्हें अर्धविराम (;) से अलग कीजिए।'
give_best_year: 'वर्ष, फिर अर्धविराम (;), फिर प्रतिशत दीजिए।'
give_highest: 'कंपनी या उसकी रिपोर्ट का शीर्षक, फिर अर्धविराम (;), फिर अगली कंपनी से अंतर इकाई सहित दीजिए।'
give_agree: '“हाँ” लिखिए, या दोनों आँकड़े इकाई सहित अर्धविराम (;) से अलग करके दीजिए, पहले पुरानी रिपोर्ट का।'
rule_rounding: 'प्रतिशत को एक दशमलव स्थान तक पूर्णांकित कीजिए।'

note_figure: '{{ year }} के लिए यह {{ figure }} है।'
note_years: 'तालिका में {{ year }} का कोई स्तंभ नहीं है।'

source_statement: '{{ heading }}, {{ report }}'
source_heading: 'खंड {{ heading }}, {{ report }}'
prose_source:
  - 'स्रोत: पंक्ति {{ label }}, {{ source }}।'
  - 'यह पंक्ति {{ label }} से लिया गया है ({{ source }})।'
prose_sources: 'स्रोत: पंक्तियाँ {{ label }} और {{ total }}, {{ source }}।'
prose_thousands: 'वहाँ आँकड़े हज़ार में हैं, और यहाँ पूरे लिखे गए हैं।'
prose_converted: 'रिपोर्टों की इकाइयाँ अलग हैं, इसलिए आँकड़े बड़ी इकाई में बदलकर पूर्णांकित किए गए हैं।'
prose_outflow: 'यह बहिर्वाह या कटौती है, इसलिए वहाँ ऋणात्मक दिखाया गया है।'
prose_value:
  - '{{ year }} में {{ item }} का आँकड़ा {{ answer }} है।'
  - 'रिपोर्ट में {{ item }} वर्ष {{ year }} के लिए {{ answer }} है।'
prose_previous: '{{ year }} में यह {{ figure }} था।'
prose_absent: 'पंक्ति {{ label }} में केवल {{ years }} हैं ({{ source }})। {{ year }} के लिए पुरानी रिपोर्ट चाहिए।'
prose_rise:
  - '{{ item }} में {{ answer }} की वृद्धि हुई: {{ start }} में {{ old }} से {{ year }} में {{ new }}। गणना: {{ sum }}।'
  - 'वृद्धि {{ answer }} रही। {{ item }} वर्ष {{ start }} में {{ old }} और {{ year }} में {{ new }} था। गणना: {{ sum }}।'
prose_fall: '{{ item }} वर्ष {{ start }} के {{ old }} से घटकर {{ year }} में {{ new }} रहा, यानी बदलाव {{ answer }} है। गणना: {{ sum }}।'
prose_ratio: 'यह {{ answer }} था। {{ year }} में {{ item }} का आँकड़ा {{ part }} और {{ total }} का {{ whole }} था। गणना: {{ sum }}।'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }}, {{ year }}'
prose_series: "{{ item }} के साल-दर-साल आँकड़े ये हैं:\n\n{{ lines }}"
prose_best_year: "{{ item }} सबसे तेज़ {{ year }} में बढ़ा, {{ answer }} की दर से। गणना: {{ sum }}। साल-दर-साल आँकड़े:\n\n{{ lines }}"
prose_highest: "{{ item }} में {{ winner }} आगे है, {{ answer }} के अंतर से ({{ sum }}):\n\n{{ lines }}"
prose_agree: '{{ answer }}। दोनों रिपोर्टों में {{ year }} के लिए {{ item }} का आँकड़ा {{ old }} है।'
prose_differ: 'दोनों में {{ gap }} का अंतर है। {{ year }} के लिए {{ item }} का आँकड़ा {{ first }} की रिपोर्ट में {{ old }} और {{ second }} की रिपोर्ट में {{ new }} है।'
