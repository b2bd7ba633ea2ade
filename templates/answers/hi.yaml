# Hindi, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '“{{ text }}”'
numbered_document: 'दस्तावेज़ {{ number }}'
titled_document: '*{{ title }}* (दस्तावेज़ {{ number }})'
dated_document: '*{{ title }}* (दस्तावेज़ {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} और {{ second }}'
cited_value: '{{ value }} (स्रोत {{ source }})'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: 'दस्तावे(?:ज़|\u095b|ज)(?:ों)?'
reads_as_question: 'प्रश्न|उत्तर'
reads_as_absent: '(?:उल्लेख|जानकारी|कोई) नहीं|नहीं (?:बताया|दिया|दी|मिल)'
reads_as_doubt: '(?:^|\s)(?:या|अथवा|नहीं|शायद)(?:\s|$)'

# What the prompt says.
prose_numbered: 'हर प्रश्न का उत्तर क्रम से दें।'
prose_worked: 'उत्तर देने से पहले प्रमाण उद्धृत करें और चरण-दर-चरण तर्क दें।'
json_closing: 'केवल JSON में, {{ shape }} के रूप में उत्तर दें। यदि दस्तावेज़ों में उत्तर न हो तो null लिखें।'
json_worked: 'चरणों में प्रमाण उद्धृत करें और उत्तर तक तर्क दें।'
json_text: 'पाठ'
json_number: 'संख्या'
json_document: 'दस्तावेज़ संख्या'
instead_of_give_number: 'दस्तावेज़ की संख्या भी बताएँ।'
instead_of_give_numbers: 'दस्तावेज़ों की संख्याएँ भी बताएँ।'
instead_of_give_sentence: 'शब्दशः उद्धृत करें।'
instead_of_give_mean: 'दो दशमलव स्थानों तक पूर्णांकित करें।'
instead_of_give_summary: 'उसी दस्तावेज़ की भाषा में लिखें।'
instead_of_give_lines_in_json: 'हर वाक्य शब्दशः उद्धृत करें।'
instead_of_give_bullets_in_json: 'हर वाक्य पूरा और शब्दशः लिखें।'

# The first sentence, and the sources.
usual_answer: ['उत्तर {{ answer }} है।', 'दस्तावेज़ों के अनुसार उत्तर {{ answer }} है।']
usual_list: ['ये {{ answer }} हैं।', 'दस्तावेज़ों में {{ answer }} दिए गए हैं।']
usual_sequence: ['क्रम से ये {{ answer }} हैं।', 'क्रम यह है: {{ answer }}।']
usual_document: ['यह {{ answer }} है।', 'आपको जो चाहिए वह {{ answer }} है।']
usual_documents: ['ये {{ answer }} हैं।', 'यह बात {{ answer }} पर लागू होती है।']
usual_lines: ['मुझे यह मिला:', 'संबंधित बिंदु ये हैं:']
not_in_documents: ['दस्तावेज़ों में इसका उल्लेख नहीं है।', 'इन दस्तावेज़ों में यह जानकारी नहीं है।']
there_is_none: ['ऐसा कोई नहीं है।', 'इन दस्तावेज़ों में ऐसा कोई नहीं है।']
source_says: ['{{ source }} में लिखा है: {{ quote }}', 'संबंधित अंश {{ source }} में है: {{ quote }}', 'इसका आधार {{ source }} का यह अंश है: {{ quote }}']
for_example: ['उदाहरण के लिए, {{ source }} में लिखा है: {{ quote }}', 'इनमें से एक अंश {{ source }} में है: {{ quote }}']
found_in: ['यह {{ sources }} से लिया गया है।', 'देखें {{ sources }}।']
drawn_from: ['यह {{ sources }} पर आधारित है।', 'यह {{ sources }} से लिया गया है।']
passages: ['संबंधित अंश ये हैं:', 'प्रमाण ये हैं:']
passages_in: ['{{ source }} के संबंधित अंश ये हैं:', '{{ source }} से प्रमाण ये हैं:']
examples: ['कुछ प्रमाण ये हैं:', 'संबंधित अंशों में ये शामिल हैं:']
examples_in: ['{{ source }} से कुछ प्रमाण ये हैं:', 'उदाहरण के लिए, {{ source }} में लिखा है:']
working: ['चरण-दर-चरण:', 'हल इस प्रकार है:']
passage: '{{ source }}: {{ quote }}'
reason_sum: 'गणना: {{ sum }}।'

# By the form of the question.
answer_to_blank: ['रिक्त स्थान में {{ answer }} आता है।', 'मूल पाठ में वहाँ {{ answer }} है।']
answer_to_source: ['यह वाक्य {{ answer }} में है।', 'यह वाक्य {{ answer }} से लिया गया है।']
answer_to_following: 'अगला वाक्य यह है: {{ answer }}।'
answer_to_which: ['“{{ term }}” का उल्लेख {{ answer }} में है।', '“{{ term }}” {{ answer }} में आता है।']
absent_to_which: 'किसी भी दस्तावेज़ में “{{ term }}” का उल्लेख नहीं है।'
answer_to_both: '“{{ term }}” और “{{ other }}” दोनों {{ answer }} में आते हैं।'
absent_to_both: 'किसी भी दस्तावेज़ में “{{ term }}” और “{{ other }}” दोनों का उल्लेख नहीं है।'
answer_to_without: '“{{ other }}” के बिना “{{ term }}” {{ answer }} में आता है।'
answer_to_count: ['“{{ term }}” का उल्लेख करने वाले दस्तावेज़ों की संख्या {{ answer }} है।', 'जिन दस्तावेज़ों में “{{ term }}” आता है, उनकी संख्या {{ answer }} है।']
answer_to_earliest: '“{{ term }}” का सबसे पुराना उल्लेख {{ answer }} में है।'
answer_to_latest: '“{{ term }}” का सबसे नया उल्लेख {{ answer }} में है।'
answer_to_order: 'पहले उल्लेख के क्रम में: {{ answer }}।'
answer_to_facts: 'दस्तावेज़ “{{ term }}” के बारे में यह कहते हैं:'
answer_to_first_speaker: '“{{ term }}” सबसे पहले {{ answer }} ने कहा।'
answer_to_last_speaker: '“{{ term }}” सबसे अंत में {{ answer }} ने कहा।'
answer_to_top_speaker: 'सबसे अधिक बारियों में “{{ term }}” {{ answer }} ने कहा।'
answer_to_all_speakers: '“{{ term }}” क्रम से {{ answer }} ने कहा।'
answer_to_next_speaker: 'उतनी लंबी अगली बारी {{ answer }} की है।'
answer_to_last_turn: 'ऐसी अंतिम बारी में {{ speaker }} ने कहा: {{ answer }}।'
answer_to_first_revision: 'इस वाक्य वाला सबसे पुराना संस्करण {{ answer }} है।'
answer_to_last_revision: 'इस वाक्य वाला सबसे नया संस्करण {{ answer }} है।'
answer_to_in_force: '{{ date }} को वहाँ {{ answer }} लिखा था।'
answer_to_changed: 'खंड “{{ heading }}” {{ answer }} में बदला गया।'
answer_to_added: '{{ other }} के संस्करण में यह जोड़ा या बदला गया:'
answer_to_removed: '{{ other }} के संस्करण में यह हटाया या बदला गया:'
answer_to_majority: 'अधिकांश प्रतियों में रिक्त स्थानों पर क्रम से {{ answer }} हैं।'
answer_to_differences: 'जहाँ प्रति {{ number }} बहुमत से अलग है, वहाँ उसमें यह है: {{ answer }}।'
answer_to_passages: 'रिक्त स्थानों में क्रम से {{ answer }} आते हैं।'
answer_to_headings: 'छूटे हुए शीर्षक क्रम से {{ answer }} हैं।'
answer_to_cell: 'उस पंक्ति में “{{ column }}” {{ answer }} है।'
answer_to_matching_rows: 'उन पंक्तियों में “{{ column }}” के मान {{ answer }} हैं।'
answer_to_row_count: 'शर्त पूरी करने वाली पंक्तियों की संख्या {{ answer }} है।'
answer_to_sum: 'उन पंक्तियों में “{{ column }}” का योग {{ answer }} है।'
answer_to_mean: 'उन पंक्तियों में “{{ column }}” का औसत {{ answer }} है।'
answer_to_largest_group: 'सबसे अधिक बार आने वाला “{{ column }}” {{ answer }} है।'
answer_to_largest_total: '“{{ other }}” का सबसे बड़ा योग {{ answer }} का है।'
answer_to_definition: '`{{ term }}` की परिभाषा {{ answer }} में है।'
answer_to_callers: '`{{ term }}` को {{ answer }} में कॉल किया गया है।'
answer_to_importers: '`{{ term }}` को {{ answer }} में इम्पोर्ट किया गया है।'
answer_to_default: '`{{ other }}` का डिफ़ॉल्ट मान {{ answer }} है।'
answer_to_label: 'उदाहरणों के अनुसार इसका लेबल {{ answer }} है।'
answer_to_label_count: 'लेबल {{ term }} वाली मदों की संख्या {{ answer }} होगी।'
answer_to_commonest_label: 'सबसे आम लेबल {{ answer }} होगा।'
answer_to_last_result: 'कॉल {{ number }} से पहले `{{ term }}` का अंतिम मान {{ answer }} था।'
answer_to_returning_call: '`{{ term }}` सबसे पहले कॉल {{ answer }} ने लौटाया।'
answer_to_calls_made: 'कॉल क्रम से ये हैं: {{ answer }}।'
