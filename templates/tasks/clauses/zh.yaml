# The wording of `clauses` in Chinese. en.yaml explains the groups.
ask_defined_term:
  - '在“{{ title }}”中，“{{ term }}”是什么意思？这个定义还用到了哪些已定义的术语？'
  - '我正在审阅“{{ title }}”。其中“{{ term }}”是如何定义的？定义中还出现了哪些已定义的术语？'
ask_follow_1:
  - '在“{{ title }}”中，“{{ heading }}”这一条款引用了另一个条款。'
  - '我在读“{{ title }}”的“{{ heading }}”条款，它让我参见另一个条款。'
ask_follow_2:
  - '在“{{ title }}”中，“{{ heading }}”条款引用了第二个条款，后者又引用了第三个。我要找的是第三个。'
  - '文件“{{ title }}”的“{{ heading }}”条款让我参见另一个条款，那个条款又指向别处。我需要最后到达的那个条款。'
ask_follow_3:
  - '请在“{{ title }}”中从“{{ heading }}”条款出发，依次跟随三处引用，找到最后到达的条款。'
  - '文件“{{ title }}”的“{{ heading }}”条款指向第二个条款，第二个指向第三个，第三个又指向第四个。我需要第四个。'
want_heading:
  - '那是哪一条，标题是什么？'
  - '请告诉我它的编号和标题。'
want_period:
  - '该条款规定的期限是多久？'
  - '那里写明的时间有多长？'
want_amount:
  - '该条款规定的金额是多少？'
  - '那里写明的款项有多少？'
want_percentage:
  - '该条款规定的百分比是多少？'
  - '那里写明的比例是百分之几？'
ask_impact:
  - '我们要修改“{{ title }}”的“{{ heading }}”条款。还有哪些条款引用了它？'
  - '如果从“{{ title }}”中删去“{{ heading }}”条款，还有哪些条款中的引用需要改？'
ask_wider_impact:
  - '我们要修改“{{ title }}”的“{{ heading }}”条款。哪些其他条款直接引用了它，或通过另一个条款间接引用了它？'
  - '我想了解修改“{{ title }}”的“{{ heading }}”条款有何连带影响。哪些其他条款引用了它，又有哪些条款引用了这些条款？'
ask_impact_by_title:
  - '我们正在改写“{{ title }}”的{{ section }}。还有哪些章节按标题引用了它？'
  - '我们想给“{{ title }}”的{{ section }}改个标题。还有哪些章节引用了现在的标题？'
ask_values:
  - '请列出“{{ title }}”的{{ section }}中所有的期限、金额和百分比。'
  - '我在为“{{ title }}”做摘要。{{ section }}写明了哪些期限、金额和百分比，各在何处？'
ask_broken:
  - '请检查“{{ title }}”中的交叉引用。有没有指向不存在的条款的？'
  - '我在校对“{{ title }}”。它引用的哪些条款编号在文件中并不存在？'

rule_terms: '当事方或文件本身的简称也算在内。'
rule_impact: '只需要按编号的引用，并请给出每处引用所在条款的确切编号。按范围引用的，算作引用其中每一条。'
rule_impact_by_title: '请给出每个章节的确切编号。'
rule_broken: '不必考虑对法律和其他文件的引用，也不必考虑括号中的字母。'
rule_values: '不含日期和没有数字的期间（如每月）。请给我 JSON：一个列表，每项包含确切的条款编号（"section"）、照原文写的值（"value"）和一段引文（"quote"）。'
give_terms: '答案请列出这些其他术语，用半角分号分隔。'
give_sections: '请给出所问的条款编号，用半角分号分隔；如果没有，请回答“{{ nothing }}”。'
give_heading: '答案只写标题。'

section_name: '第 {{ number }} 条'
note_term_defines: '这是“{{ term }}”的定义。'
note_term_uses: '可见该定义用到的“{{ term }}”也是已定义的术语。'
note_section_refers: '{{ section }}引用了{{ other }}。'
note_section_states: '{{ section }}写明{{ other }}。'
note_section_lacks: '{{ section }}引用了{{ other }}，而后者并不存在。'
note_no_definition: '该文件既未定义也未使用这个术语。'
note_no_follow: '该条款没有规定期限。'
note_no_impact: '没有其他条款按编号引用它。'
note_no_broken: '该文件引用的自身条款全都存在。'

section_of: '{{ text }}的{{ section }}'
with_remark: '{{ text }}（{{ remark }}）'
prose_definition:
  - '{{ source }}对 {{ subject }} 的定义如下：{{ quote }}'
  - '{{ subject }} 的定义见{{ source }}：{{ quote }}'
prose_uses:
  - '它用到了以下已定义的术语：{{ terms }}。'
  - '其中其他已定义的术语有 {{ terms }}。'
prose_uses_one:
  - '它还用到了一个已定义的术语：{{ terms }}。'
  - '其中唯一的其他已定义术语是 {{ terms }}。'
prose_heading:
  - '那是{{ source }}的{{ section }}，标题为 {{ answer }}。'
  - '在{{ source }}中，引用指向{{ section }}，即 {{ answer }}。'
prose_value:
  - '根据{{ source }}的{{ section }}，是 {{ answer }}。'
  - '引用指向{{ source }}的{{ section }}，其中写明 {{ answer }}。'
prose_impact:
  - '该条款是{{ source }}的{{ section }}。以下条款引用了它：'
  - '该条款是{{ source }}的{{ section }}，需要检查以下条款：'
prose_wider_impact: '该条款是{{ source }}的{{ section }}。以下条款直接或通过另一个条款引用了它：'
prose_impact_one: '该条款是{{ source }}的{{ section }}，只有一个其他条款引用了它。'
prose_impact_by_title: '{{ source }}的{{ section }}标题为 {{ subject }}。引用这一标题的地方如下：'
prose_terms:
  - '{{ source }}的{{ section }}写明了以下各项：'
  - '我在{{ source }}的{{ section }}中找到以下各项：'
prose_broken:
  - '{{ source }}中以下交叉引用有误：'
  - '{{ source }}中需要更正的地方如下：'
prose_broken_one: '{{ source }}中有一处交叉引用有误。'
prose_refers:
  - '{{ section }}引用了{{ other }}：{{ quote }}'
  - '{{ section }}提到了{{ other }}：{{ quote }}'
prose_states: '{{ section }}写道：{{ quote }}'
prose_opens: '{{ section }}的开头是：{{ quote }}'
prose_lacks: '文件中缺少{{ other }}，但{{ section }}引用了它：{{ quote }}'
prose_no_definition: '{{ source }}没有定义 {{ subject }}，也没有使用这个术语。'
prose_no_follow: '引用指向{{ source }}的{{ section }}，其中没有规定期限。'
prose_no_impact: '该条款是{{ source }}的{{ section }}，没有其他条款按编号引用它。'
prose_no_broken: '{{ source }}引用的自身条款全都存在。'
prose_only_a_part: '这里只有该文档的一部分，其余部分也请一并核对。'
