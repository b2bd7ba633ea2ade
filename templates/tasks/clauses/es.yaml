# The wording of `clauses` in Spanish. en.yaml explains the groups.
ask_defined_term:
  - '¿Qué significa «{{ term }}» en «{{ title }}», y qué otros términos definidos usa esa definición?'
  - 'Estoy revisando «{{ title }}». ¿Cómo define «{{ term }}», y qué otros términos definidos aparecen en la definición?'
ask_follow_1:
  - 'En «{{ title }}», la cláusula «{{ heading }}» remite a otra sección.'
  - 'Estoy leyendo la cláusula «{{ heading }}» de «{{ title }}», y me envía a otra sección.'
ask_follow_2:
  - 'En «{{ title }}», la cláusula «{{ heading }}» remite a una segunda sección, y esta a una tercera. Me interesa la tercera.'
  - 'La cláusula «{{ heading }}» de «{{ title }}» me envía a otra sección, que a su vez me envía a otra. Necesito esta última.'
ask_follow_3:
  - 'En «{{ title }}», parte de la cláusula «{{ heading }}» y sigue tres remisiones, una tras otra, hasta la sección a la que llevan.'
  - 'La cláusula «{{ heading }}» de «{{ title }}» remite a una segunda sección, esta a una tercera y esa a una cuarta. Necesito la cuarta.'
want_heading:
  - '¿Qué sección es y cómo se titula?'
  - '¿Puedes darme su número y su título?'
want_period:
  - '¿Qué plazo fija esa sección?'
  - '¿Cuánto dura el periodo que se indica allí?'
want_amount:
  - '¿Qué importe fija esa sección?'
  - '¿A cuánto asciende la cantidad que se indica allí?'
want_percentage:
  - '¿Qué porcentaje fija esa sección?'
  - '¿Cuál es el porcentaje que se indica allí?'
ask_impact:
  - 'Vamos a modificar la cláusula «{{ heading }}» de «{{ title }}». ¿Qué otras secciones remiten a ella?'
  - 'Si suprimimos la cláusula «{{ heading }}» de «{{ title }}», ¿en qué otras secciones habría que corregir remisiones?'
ask_wider_impact:
  - 'Vamos a modificar la cláusula «{{ heading }}» de «{{ title }}». ¿Qué otras secciones remiten a ella, directamente o a través de otra sección?'
  - 'Quiero ver el alcance de un cambio en la cláusula «{{ heading }}» de «{{ title }}». ¿Qué otras secciones la citan, y cuáles citan a alguna de esas?'
ask_impact_by_title:
  - 'Estamos reescribiendo una parte de «{{ title }}»: {{ section }}. ¿Qué otras secciones remiten a ella por su título?'
  - 'En «{{ title }}», {{ section }} va a cambiar de título. ¿Qué otras secciones citan el título actual?'
ask_values:
  - 'Enumera todos los plazos, importes y porcentajes de esta parte de «{{ title }}»: {{ section }}. Indica dónde figura cada uno.'
  - 'Estoy resumiendo «{{ title }}». ¿Qué plazos, importes y porcentajes figuran en {{ section }}, y dónde?'
ask_broken:
  - 'Comprueba las remisiones de «{{ title }}». ¿Alguna lleva a una sección que no existe?'
  - 'Estoy corrigiendo «{{ title }}». ¿Qué números de sección cita que no están en el documento?'

rule_terms: 'Incluye los nombres abreviados de las partes o del documento.'
rule_impact: 'Solo necesito las remisiones por número, con la sección exacta en que está cada una. Un intervalo cuenta para todas las secciones que abarca.'
rule_impact_by_title: 'Indica el número exacto de cada sección.'
rule_broken: 'No tengas en cuenta las remisiones a leyes u otros documentos, ni las letras entre paréntesis.'
rule_values: 'Omite las fechas y los plazos sin número (como mensual). Dame JSON: una lista con el número exacto de sección ("section"), el valor tal como está escrito ("value") y una cita ("quote").'
give_terms: 'Como respuesta, enumera esos otros términos, separados por punto y coma.'
give_sections: 'Indica los números de sección pedidos, separados por punto y coma, o «{{ nothing }}».'
give_heading: 'Como respuesta, indica solo el título.'

section_name: 'Sección {{ number }}'
note_term_defines: 'Esta es la definición de «{{ term }}».'
note_term_uses: 'Así que «{{ term }}», que aparece en esa definición, es un término definido.'
note_section_refers: '{{ section }} remite a {{ other }}.'
note_section_states: '{{ section }} indica {{ other }}.'
note_section_lacks: '{{ section }} cita {{ other }}, que no existe.'
note_no_definition: 'El documento no define ni usa este término.'
note_no_follow: 'Esa sección no fija ningún plazo.'
note_no_impact: 'Ninguna otra sección la cita por su número.'
note_no_broken: 'Todas las secciones propias que cita el documento existen.'

section_of: '{{ text }}, {{ section }}'
with_remark: '{{ text }} ({{ remark }})'
prose_definition:
  - 'La definición de {{ subject }} está en {{ source }}: {{ quote }}'
  - 'Según {{ source }}, {{ subject }} significa lo siguiente: {{ quote }}'
prose_uses:
  - 'Se apoya en los términos definidos {{ terms }}.'
  - 'Los otros términos definidos que contiene son {{ terms }}.'
prose_uses_one:
  - 'Se apoya en otro término definido: {{ terms }}.'
  - 'El único otro término definido que contiene es {{ terms }}.'
prose_heading:
  - 'En {{ source }}, la remisión lleva a {{ section }}, con el título {{ answer }}.'
  - 'Se titula {{ answer }}: {{ section }} de {{ source }}.'
prose_value:
  - 'La remisión lleva a {{ section }} de {{ source }}, que indica {{ answer }}.'
  - 'Lo que se fija es {{ answer }} ({{ section }} de {{ source }}).'
prose_impact:
  - 'La cláusula corresponde a {{ section }} de {{ source }}. Estas secciones remiten a ella:'
  - 'Se trata de {{ section }} de {{ source }}. Habría que revisar estas secciones:'
prose_wider_impact: 'La cláusula corresponde a {{ section }} de {{ source }}. Estas secciones remiten a ella, directamente o a través de otra:'
prose_impact_one: 'La cláusula corresponde a {{ section }} de {{ source }}, y solo otra sección remite a ella.'
prose_impact_by_title: 'En {{ source }}, {{ section }} se titula {{ subject }}. Ese título se cita aquí:'
prose_terms:
  - 'Esto es lo que figura en {{ section }} de {{ source }}:'
  - 'He encontrado lo siguiente en {{ section }} de {{ source }}:'
prose_broken:
  - 'Estas remisiones de {{ source }} están rotas:'
  - 'Esto es lo que hay que corregir en {{ source }}:'
prose_broken_one: 'Hay una remisión rota en {{ source }}.'
prose_refers:
  - '{{ section }} remite a {{ other }}: {{ quote }}'
  - '{{ section }} cita {{ other }}: {{ quote }}'
prose_states: '{{ section }} dice: {{ quote }}'
prose_opens: '{{ section }} empieza así: {{ quote }}'
prose_lacks: '{{ other }} falta en el documento, pero {{ section }} remite allí: {{ quote }}'
prose_no_definition: '{{ source }} no define {{ subject }} ni usa ese término.'
prose_no_follow: 'La remisión lleva a {{ section }} de {{ source }}, que no fija ningún plazo.'
prose_no_impact: 'La cláusula corresponde a {{ section }} de {{ source }}, y ninguna otra sección la cita por su número.'
prose_no_broken: 'Todas las secciones propias que cita {{ source }} existen.'
prose_only_a_part: 'Aquí solo hay una parte de ese documento, así que conviene revisar también el resto.'
