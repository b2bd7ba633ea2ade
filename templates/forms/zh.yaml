# Chinese, model-written. forms/en.yaml explains the groups.
chat_opening: '我想和你一起看几份文档，会陆续提问。请根据文档内容回答。'
more_documents: '这里还有一些材料。'
more_text: '下面是接下来的部分。'
more_revisions: '我找到了其他修订版本。'
once_more: '把这些也算上，我再问一遍。'
going_back: '回到我之前发的材料。'
next_question: '下一个问题。'
in_text_heading: ['关于上文的问题', '## 问答']
in_text_question: ['问：', '**问题{{ number }}**']
in_text_answer: ['答：', '**回答{{ number }}**']
sources_heading: '来源：'
no_sources: '无'
cite_first: '在答案之前写“来源：”，并列出所依据的段落，每行一条，格式为 [文档编号] "简短的原文引用"。如果没有，写“来源：无”。'
cite_last: '最后写“来源：”，并列出答案所依据的段落，每行一条，格式为 [文档编号] "简短的原文引用"。如果没有，写“来源：无”。'
follow_keys: '上文中散布着形如 {"键": "值"} 的行，它们不属于正文。从键 {{ key }} 开始，每个值就是下一个键，直到某个值是一个问题为止。请回答那个问题。'
