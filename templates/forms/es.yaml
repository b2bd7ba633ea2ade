# Spanish, model-written. forms/en.yaml explains the groups.
chat_opening: 'Quiero repasar unos documentos contigo y te iré haciendo preguntas. Responde a partir de su texto.'
more_documents: 'Aquí tienes más material.'
more_text: 'Así continúa.'
more_revisions: 'He encontrado más revisiones.'
once_more: 'Teniéndolas en cuenta, repito la pregunta.'
going_back: 'Volvamos a lo que envié antes.'
next_question: 'Siguiente pregunta.'
in_text_heading: ['Preguntas sobre el texto anterior', '## Preguntas y respuestas']
in_text_question: ['P:', '**Pregunta {{ number }}.**']
in_text_answer: ['R:', '**Respuesta {{ number }}.**']
sources_heading: 'Fuentes:'
no_sources: 'ninguna'
cite_first: 'Antes de tu respuesta, escribe "Fuentes:" y enumera los pasajes en que se basa, uno por línea, como [número del documento] "cita breve y exacta". Si no hay ninguno, escribe "Fuentes: ninguna".'
cite_last: 'Termina con "Fuentes:" y los pasajes en que se basa tu respuesta, uno por línea, como [número del documento] "cita breve y exacta". Si no hay ninguno, escribe "Fuentes: ninguna".'
follow_keys: 'En el texto anterior hay líneas dispersas de la forma {"clave": "valor"}, que no forman parte de él. Empieza por la clave {{ key }}. Cada valor es la clave siguiente, hasta que uno sea una pregunta. Responde a esa pregunta.'
