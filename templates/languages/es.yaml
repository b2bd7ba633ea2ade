# Spanish. The text is model-written, and no native speaker has reviewed it. docs/languages.md explains the keys.
locale:
  answer_label: Respuesta
  not_stated: no se indica
  none: ninguno
  months: [enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre]
  weekdays: [lunes, martes, miércoles, jueves, viernes, sábado, domingo]
  date_format: '{day} de {month} de {year}'
  thousands_separator: '.'
  articles: [el, la, los, las, un, una]

reading:
  recognised_by: ' (?:el|los|las|una|por|con|para|su|pero|como|más) '
  function_words: >-
    a además ahora al algo algunas algunos allí ambas ambos ante antes aquel aquella aquí así aunque bajo bien cada casi
    como con contra cual cuales cuando cuál cuándo cómo de del demás desde después donde durante dónde e el ella ellas
    ellos en entonces entre era eran es esa esas ese eso esos esta estaba estas este esto estos está están fue fueron ha
    había hacia han hasta hay incluso la las le les lo los luego me mediante menos mi mientras misma mismas mismo mismos
    mucha muchas mucho muchos muy más nada ni no nos nosotros nuestra nuestro nunca o otra otras otro otros para pero
    poco por porque primer primera primero pues que quien quienes quién qué se según ser si siempre sin sino sobre solo
    son su sus sí tal también tampoco tan tanto te toda todas todo todos tras tu tú un una unas uno unos usted ustedes
    varias varios y ya yo él última último mayor mejor eh bueno vale sr sra srta dr dra don doña señor señora
  vague_openers: >-
    él ella ellos ellas ello su sus este esta esto estos estas ese esa eso esos esas aquel aquella dicho dicha tal tales
    ambos ambas allí aquí pero y así también además entonces luego
  not_a_subject: '^(?:Norte|Sur|Este|Oeste|Tierra|Dios|Estado|Estados|Gobierno|Iglesia|Rey|Presidente|Unión|Imperio|República)$'

header: '[Documento {{ number }}] {{ title }}'
dated_header: '[Documento {{ number }}] {{ title }} ({{ date }})'
end: '[Fin de los documentos]'
quote: 'Documento {{ number }}: «{{ text }}»'
question_heading: 'Pregunta {{ number }}:'
closing: 'Termina con una línea «Respuesta: <tu respuesta>».'
closing_lines: 'Pon tu respuesta al final, debajo de una línea que diga «Respuesta:».'
closing_numbered: 'Termina con una respuesta a cada pregunta, cada una en una línea nueva que empiece con su etiqueta: «Respuesta 1:», «Respuesta 2:», etc.'
closing_worked: 'Antes, cita los pasajes en que te basas y razona paso a paso.'

intro:
  - 'Lee los documentos siguientes. Lo que se te pide sobre ellos aparece al final.'
  - 'A continuación hay una serie de documentos numerados. Usa solo lo que dicen.'
  - 'He pegado aquí unos documentos y necesito respuestas que salgan de su texto.'
  - 'Revisa estos documentos y responde basándote únicamente en ellos.'
  - 'Aquí tienes algunos documentos de mi colección. Léelos antes de responder, por favor.'

# How to answer.
give_number: 'Indica el número que figura en el encabezado del documento.'
give_numbers: 'Indica los números que figuran en los encabezados de los documentos, separados por punto y coma, o «{{ nothing }}».'
give_count: 'Escribe la cantidad en cifras.'
give_words: 'Escribe solo las palabras que faltan.'
give_sentence: 'Cita el texto literalmente.'
give_in_order: 'Separa los elementos con punto y coma.'
give_speaker: 'Indica el nombre del hablante tal como figura en la transcripción.'
give_speakers: 'Indica cada nombre una sola vez, tal como figura en la transcripción, y sepáralos con punto y coma.'
give_lines: 'Cita cada una literalmente, en una línea propia que empiece por «- ».'
give_letters: 'Indica una letra por hueco, en el orden de los huecos, y sepáralas con punto y coma.'
give_bullets: 'Copia cada oración entera y palabra por palabra, en una viñeta que empiece por «- » y termine con el número del documento entre corchetes. Omite los títulos y no añadas nada a las viñetas.'
give_summary: 'Responde solo con el resumen, en el idioma de ese documento.'
rule_exact: 'Solo cuentan estas palabras exactas, con la misma ortografía y las mismas mayúsculas y minúsculas.'
rule_parts: 'Los documentos con el mismo título son partes consecutivas de una misma transcripción. Una palabra cuenta tanto en mayúsculas como en minúsculas, pero solo en esta forma exacta.'
rule_revisions: 'La fecha de un encabezado es la de esa versión. Ignora las diferencias de enlaces, espaciado, puntuación y numeración.'

# quote
ask_blank:
  - 'Uno de los documentos contiene esta oración: «{{ text }}» ¿Qué va en el espacio en blanco?'
  - 'Completa esta oración tal como aparece en los documentos: «{{ text }}» ¿Qué se ha omitido?'
  - 'Copié esta oración, pero le falta un trozo: «{{ text }}» ¿Qué dice ahí el original?'
  - 'Busca esta oración y rellena su espacio en blanco: «{{ text }}» ¿Qué palabras van ahí?'
ask_source:
  - '¿Qué documento contiene esta oración? «{{ text }}»'
  - 'Necesito citar esta oración: «{{ text }}» ¿De qué documento es?'
  - '¿De dónde procede la siguiente oración? «{{ text }}»'
ask_following:
  - 'Cuenta las apariciones de «{{ term }}» desde el principio del primer documento. ¿Qué oración viene justo después de la que contiene la aparición número {{ number }}?'
  - 'Leyendo todos los documentos en orden, busca la aparición número {{ number }} de «{{ term }}». ¿Cuál es la oración que sigue a la que la contiene?'
  - 'Ve a la mención número {{ number }} de «{{ term }}», contando desde el principio a lo largo de los documentos. ¿Qué dice la oración siguiente?'
ask_chain:
  - 'Busca el nombre que va en el espacio en blanco de esta oración: «{{ text }}» Hay exactamente otro documento que usa ese nombre. Ve a él.'
  - 'En esta oración falta un nombre: «{{ text }}» Recupéralo y pasa al único otro documento en el que aparece ese nombre.'
  - 'Averigua qué nombre corresponde a esta oración: «{{ text }}» Después, busca el único otro documento que contiene el mismo nombre.'
hop: 'Allí, toma el nombre que viene justo después de «{{ text }}» y ve al único otro documento que lo usa.'
chain_end: '¿A qué documento has llegado?'
note_blank: 'En el espacio en blanco va «{{ term }}».'
note_use: 'Esta es la aparición {{ number }}.'
note_leads: 'Este documento también contiene «{{ term }}».'

# mentions
ask_which:
  - '¿Qué documentos mencionan «{{ term }}»?'
  - 'Enumera todos los documentos en los que aparece «{{ term }}».'
  - 'Busco todas las menciones de «{{ term }}». ¿Qué documentos contienen alguna?'
  - '¿En cuáles de los documentos se nombra «{{ term }}»?'
ask_both:
  - '¿Qué documentos mencionan tanto «{{ term }}» como «{{ other }}»?'
  - 'Enumera los documentos en los que aparecen a la vez «{{ term }}» y «{{ other }}».'
  - '¿Cuáles de los documentos nombran «{{ term }}» y también «{{ other }}»?'
ask_without:
  - '¿Qué documentos mencionan «{{ term }}», pero no «{{ other }}»?'
  - 'Enumera los documentos que contienen «{{ term }}» y nunca usan «{{ other }}».'
  - 'Sin contar los que mencionan «{{ other }}», ¿qué documentos mencionan «{{ term }}»?'
ask_count:
  - '¿Cuántos de los documentos mencionan «{{ term }}»?'
  - 'Cuenta los documentos en los que «{{ term }}» aparece al menos una vez.'
  - '¿En cuántos documentos distintos se nombra «{{ term }}»?'
ask_earliest:
  - 'Según las fechas de los encabezados, ¿cuál es el documento más antiguo que menciona «{{ term }}»?'
  - 'De los documentos que mencionan «{{ term }}», ¿cuál tiene la fecha más antigua en su encabezado?'
ask_latest:
  - 'Según las fechas de los encabezados, ¿cuál es el documento más reciente que menciona «{{ term }}»?'
  - 'De los documentos que mencionan «{{ term }}», ¿cuál tiene la fecha más reciente en su encabezado?'
ask_order:
  - 'Pon estos términos en el orden en que aparecen por primera vez al leer los documentos desde el principio: {{ terms }}.'
  - 'Al leer del primer documento al último, ¿en qué orden te encuentras por primera vez con los siguientes términos? {{ terms }}.'
  - 'Ordena los siguientes términos según el lugar de su primera mención, del principio al final del texto: {{ terms }}.'
note_mentions: 'Menciona «{{ term }}».'
note_first_mention: 'Esta es la primera mención de «{{ term }}».'
note_dated: 'Su fecha es {{ date }}.'
note_no_other: 'Ningún otro documento menciona «{{ term }}».'
note_absent: 'Ningún documento menciona «{{ term }}».'

# digest
ask_facts:
  - 'Recopila lo que los documentos afirman sobre «{{ term }}» citando todas las oraciones que lo nombran.'
  - 'Prepara un informe sobre «{{ term }}» formado por todas las oraciones que lo nombran, citadas íntegramente.'
  - '¿Qué dicen los documentos sobre «{{ term }}»? Cita cada oración en que se nombra.'
ask_lead:
  - 'Se ha eliminado el resumen inicial del documento «{{ title }}». Escríbelo a partir del resto de ese documento, en unas {{ number }} palabras.'
  - 'Escribe un resumen de unas {{ number }} palabras para el documento titulado «{{ title }}».'
  - 'En unas {{ number }} palabras, escribe la introducción que le falta al documento «{{ title }}».'

# speakers
ask_first_speaker:
  - 'En la transcripción «{{ title }}», tal como se muestra, ¿quién es la primera persona que dice «{{ term }}»?'
  - '¿Quién usa por primera vez la palabra «{{ term }}» en la parte que se muestra de la transcripción «{{ title }}»?'
ask_last_speaker:
  - 'En la transcripción «{{ title }}», tal como se muestra, ¿quién es la última persona que dice «{{ term }}»?'
  - '¿Quién usa por última vez la palabra «{{ term }}» en la parte que se muestra de la transcripción «{{ title }}»?'
ask_top_speaker:
  - 'En la transcripción «{{ title }}», tal como se muestra, ¿quién dice «{{ term }}» en el mayor número de intervenciones?'
  - '¿Quién tiene más intervenciones con la palabra «{{ term }}» en la parte que se muestra de la transcripción «{{ title }}»?'
ask_all_speakers:
  - 'En la transcripción «{{ title }}», tal como se muestra, ¿quiénes dicen «{{ term }}»? Nómbralos a todos, en el orden en que lo dicen por primera vez.'
  - 'Enumera a todos los que usan la palabra «{{ term }}» en la parte que se muestra de la transcripción «{{ title }}», ordenados por la primera vez que la usan.'
ask_next_speaker:
  - 'En la transcripción «{{ title }}», alguien dice: «{{ text }}» Tras esa intervención, ¿quién es la siguiente persona que dice ocho palabras o más en una sola intervención?'
  - 'Busca este comentario en la transcripción «{{ title }}»: «{{ text }}» ¿De quién es la primera intervención posterior que tiene al menos ocho palabras?'
ask_last_turn:
  - 'En la transcripción «{{ title }}», tal como se muestra, ¿qué dice «{{ speaker }}» en la última de sus intervenciones que contiene la palabra «{{ term }}»? Da la intervención entera, sin la etiqueta del hablante.'
  - 'De las intervenciones de «{{ speaker }}» en la parte que se muestra de la transcripción «{{ title }}», toma la última que contiene la palabra «{{ term }}». ¿Cuál es su texto completo, sin la etiqueta del hablante?'
note_says: '{{ speaker }} dice «{{ term }}».'
note_next: 'La primera intervención de ocho palabras o más tras el comentario es de {{ speaker }}.'

# versions
ask_first_revision:
  - 'Entre las versiones que se muestran con el título «{{ title }}», ¿cuál es la más antigua que contiene exactamente esta oración? «{{ text }}»'
  - 'Esta oración figura en algunas de las versiones tituladas «{{ title }}»: «{{ text }}» Entre las versiones que se muestran, ¿cuál es la más antigua que la contiene palabra por palabra?'
ask_last_revision:
  - 'Entre las versiones que se muestran con el título «{{ title }}», ¿cuál es la más reciente que contiene exactamente esta oración? «{{ text }}»'
  - 'Esta oración figura en algunas de las versiones tituladas «{{ title }}»: «{{ text }}» Entre las versiones que se muestran, ¿cuál es la más reciente que la contiene palabra por palabra?'
ask_in_force:
  - 'Entre las versiones que se muestran con el título «{{ title }}», toma la vigente el {{ date }}. ¿Cómo completa esta oración? «{{ text }}»'
  - 'Según las versiones que se muestran con el título «{{ title }}», ¿qué texto ocupaba este espacio en blanco el {{ date }}? «{{ text }}»'
ask_changed:
  - 'De las versiones que se muestran con el título «{{ title }}», ¿cuáles cambiaron la redacción de la sección «{{ heading }}»? Compara cada una con la anterior por fecha.'
  - 'Ordena por fecha las versiones que se muestran con el título «{{ title }}». ¿En cuáles la sección «{{ heading }}» está redactada de otro modo que en la versión inmediatamente anterior?'
ask_added:
  - 'Entre las versiones que se muestran con el título «{{ title }}», compara la sección «{{ heading }}» en las de fecha {{ date }} y {{ other }}. ¿Qué oraciones de la posterior son nuevas o se han reformulado?'
  - 'Entre las versiones que se muestran con el título «{{ title }}», ¿qué oraciones tiene la sección «{{ heading }}» en la de fecha {{ other }} que no tiene, palabra por palabra, en la de fecha {{ date }}?'
ask_removed:
  - 'Entre las versiones que se muestran con el título «{{ title }}», compara la sección «{{ heading }}» en las de fecha {{ date }} y {{ other }}. ¿Qué oraciones de la anterior se eliminaron o se reformularon?'
  - 'Entre las versiones que se muestran con el título «{{ title }}», ¿qué oraciones tiene la sección «{{ heading }}» en la de fecha {{ date }} que ya no tiene, palabra por palabra, en la de fecha {{ other }}?'
ask_majority:
  - "Las copias de «{{ title }}» difieren en algunos puntos. ¿Qué tiene la mayoría en cada uno de estos espacios en blanco?\n{{ text }}\nResponde en el orden de los espacios."
  - "Reconstruye estos pasajes de «{{ title }}» según la mayoría de sus copias:\n{{ text }}\nIndica, en orden, la palabra o la cifra de cada espacio en blanco."
ask_differences:
  - 'Compara la copia {{ number }} de «{{ title }}» con las demás copias. ¿Qué palabras y cifras tiene en los lugares donde la mayoría de las copias tiene otra cosa?'
  - '¿Dónde difiere la copia {{ number }} de «{{ title }}» de la mayoría de las copias? Enumera las palabras y cifras que tiene en esos lugares.'
copy_title: '{{ title }}, copia {{ number }}'
note_wording: 'En la versión del {{ date }}, el texto es «{{ text }}».'
note_in_force: 'La versión vigente el {{ date }} es la del {{ other }}.'
note_compare: 'Compara la sección en la versión del {{ date }}.'
note_copy: 'Esta copia tiene «{{ term }}».'

# reconstruction
ask_passages:
  - "Se han quitado pasajes de los documentos y han quedado huecos numerados. Elige el que corresponde a cada uno de estos huecos.\n{{ text }}\nSolo uno encaja en cada hueco."
  - "En cada uno de estos huecos de los documentos falta un fragmento de texto. ¿Cuál de las opciones marcadas con letras estaba ahí?\n{{ text }}\nLas demás opciones proceden de otros lugares."
  - "Devuelve a su sitio el texto que falta. Para cada hueco de abajo, elige la opción que tenía el original.\n{{ text }}\nLee lo que rodea cada hueco antes de elegir."
ask_headings:
  - "Se han quitado títulos de sección de los documentos y han quedado huecos numerados. Elige el que corresponde a cada uno de estos huecos.\n{{ text }}\nSolo uno encaja en cada hueco."
  - "En cada uno de estos huecos de los documentos falta el título del texto que le sigue. ¿Cuál de las opciones marcadas con letras estaba ahí?\n{{ text }}\nLas demás opciones proceden de otros lugares."
gap: '[Hueco {{ number }}]'
note_gap: 'Aquí encaja la opción {{ letter }}: «{{ text }}»'

# table_qa
where_equal: '«{{ column }}» es «{{ term }}»'
where_at_least: '«{{ column }}» es como mínimo {{ bound }}'
where_at_most: '«{{ column }}» es como máximo {{ bound }}'
where_from: '«{{ column }}» es igual o posterior al {{ bound }}'
where_until: '«{{ column }}» es igual o anterior al {{ bound }}'
where_both: '{{ text }} y {{ other }}'
ask_cell:
  - 'En la tabla «{{ title }}», busca la fila en la que {{ text }}. ¿Cuál es su valor de «{{ column }}»?'
  - 'La tabla «{{ title }}» tiene una sola fila en la que {{ text }}. ¿Qué tiene esa fila en la columna «{{ column }}»?'
  - 'Necesito el valor de «{{ column }}» de la fila de «{{ title }}» en la que {{ text }}. Búscalo, por favor.'
ask_matching_rows:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Qué valores de «{{ column }}» tienen?'
  - 'Enumera todos los valores de «{{ column }}» de la tabla «{{ title }}» en las filas en las que {{ text }}. No omitas ninguno.'
  - 'Filtra la tabla «{{ title }}» para dejar solo las filas en las que {{ text }}. ¿Qué queda en la columna «{{ column }}»?'
ask_row_count:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuántas filas son?'
  - 'Cuenta las filas de la tabla «{{ title }}» en las que {{ text }}. ¿Cuál es el recuento?'
  - 'Filtra la tabla «{{ title }}» para dejar solo las filas en las que {{ text }}. ¿Cuántas filas quedan?'
ask_sum:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuánto suman sus valores de «{{ column }}»?'
  - 'Suma los valores de «{{ column }}» de las filas de la tabla «{{ title }}» en las que {{ text }}. ¿Cuál es la suma?'
ask_mean:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuál es la media de sus valores de «{{ column }}»?'
  - 'Calcula el promedio de «{{ column }}» en las filas de la tabla «{{ title }}» en las que {{ text }}. ¿Cuál es el resultado?'
ask_largest_group:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Qué valor de «{{ column }}» aparece en el mayor número de ellas?'
  - 'Agrupa por «{{ column }}» las filas de la tabla «{{ title }}» en las que {{ text }}. ¿Qué grupo tiene más filas?'
ask_largest_total:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. Entre ellas, ¿qué valor de «{{ column }}» acumula el total más alto de «{{ other }}»?'
  - 'Agrupa por «{{ column }}» las filas de la tabla «{{ title }}» en las que {{ text }}. ¿En qué grupo es mayor la suma de «{{ other }}»?'
ask_highest_rows:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuál es el valor de «{{ column }}» de cada una de las {{ number }} con el valor más alto de «{{ other }}», empezando por el más alto?'
  - 'Ordena por «{{ other }}», de mayor a menor, las filas de la tabla «{{ title }}» en las que {{ text }}. Enumera los valores de «{{ column }}» de las {{ number }} primeras filas, en ese orden.'
ask_latest_rows:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuál es el valor de «{{ column }}» de cada una de las {{ number }} con la fecha más tardía en «{{ other }}», empezando por la más tardía?'
  - 'Ordena por «{{ other }}», de la fecha más tardía a la más temprana, las filas de la tabla «{{ title }}» en las que {{ text }}. Enumera los valores de «{{ column }}» de las {{ number }} primeras filas, en ese orden.'
ask_joined_values:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Qué valores de «{{ column }}» hay en las filas de la tabla «{{ other }}» que coinciden con ellas en la clave ({{ terms }})?'
  - 'Combina la tabla «{{ other }}» con la tabla «{{ title }}» por la clave ({{ terms }}). Conserva los pares cuya fila de la segunda tabla es una en la que {{ text }}. Enumera todos los valores de «{{ column }}» que la primera tabla tiene en esos pares.'
ask_joined_count:
  - 'En la tabla «{{ title }}», toma las filas en las que {{ text }}. ¿Cuántas filas de la tabla «{{ other }}» coinciden con alguna de ellas en la clave ({{ terms }})?'
  - 'Combina la tabla «{{ other }}» con la tabla «{{ title }}» por la clave ({{ terms }}). Conserva los pares cuya fila de la segunda tabla es una en la que {{ text }}. ¿Cuántos pares hay?'
give_value: 'Indica el valor tal como está escrito allí.'
give_values: 'Indica cada valor una sola vez, tal como está escrito allí, y sepáralos con punto y coma.'
give_total: 'Indica el número exacto, con un punto antes de los decimales si los hay.'
give_mean: 'Redondea a dos decimales y escribe un punto antes de ellos.'
rule_table: 'Los documentos con el mismo título son partes de una misma tabla. Una celda vacía o nula (null) no cumple ninguna condición y se excluye de las sumas, las medias y las listas.'
note_running_count: 'Con esto van {{ number }}.'
note_running_total: 'El total hasta ahora es {{ number }}.'
note_mean: '{{ other }} dividido entre {{ number }} da {{ term }}, con dos decimales.'
note_by_group: 'Por grupo: {{ terms }}.'
note_ranked: 'En orden: {{ terms }}.'
note_no_row: 'Ninguna otra fila cumple las condiciones.'

# code_qa
ask_definition:
  - '¿Qué archivo define la función o el método `{{ term }}`?'
  - 'Necesito editar la función o el método `{{ term }}`. ¿Qué archivo contiene su definición?'
  - '¿Dónde se define la función o el método `{{ term }}`?'
ask_callers:
  - '¿Cuáles de las funciones y los métodos que se muestran llaman a `{{ term }}`?'
  - 'Enumera todas las funciones y los métodos de aquí cuyo cuerpo contiene una llamada a `{{ term }}`.'
ask_callers_of_callers:
  - 'Busca las funciones y los métodos que llaman a `{{ term }}`. ¿Cuáles de las funciones y los métodos que se muestran llaman a alguno de ellos?'
  - 'Subiendo dos pasos en el grafo de llamadas desde `{{ term }}`, ¿qué funciones y métodos de aquí llaman a una función o un método que, a su vez, lo llama?'
ask_importers:
  - '¿Qué archivos importan `{{ term }}`?'
  - 'Enumera todos los archivos con una importación que nombre `{{ term }}`.'
ask_default:
  - '¿Cuál es el valor predeterminado del parámetro `{{ other }}` de `{{ term }}`?'
  - 'Si llamo a `{{ term }}` y omito `{{ other }}`, ¿qué valor toma ese parámetro?'
ask_docstrings:
  - "Se han quitado del código los comentarios de documentación. ¿Qué función o método describía cada uno de estos?\n{{ text }}\nCada uno corresponde a una función o método distinto."
  - "Repón la documentación. Cada uno de los textos siguientes se escribió para una de las funciones o métodos mostrados.\n{{ text }}\nAsocia cada texto con su función o método."
give_functions: 'Indica cada nombre una sola vez, sin su clase, y sepáralos con punto y coma.'
give_function_each: 'Indica un nombre por texto, en el orden de los textos, y sepáralos con punto y coma.'
rule_calls: 'Cuenta como llamada cada lugar en que el nombre está escrito como aquello que se llama, solo o sobre cualquier objeto o módulo, pero no en un comentario ni en una cadena.'
rule_imports: 'Un archivo cuenta si ese nombre es la última parte de algo que importa, aunque sea con un alias. Los usos, los comentarios y las cadenas no cuentan.'
note_defines: 'Aquí se define `{{ term }}`.'
note_calls: '`{{ other }}` llama a `{{ term }}`.'
note_imports: 'Aquí se importa `{{ term }}`.'
note_default: 'El valor predeterminado de `{{ other }}` es `{{ term }}`.'
note_documented: 'El texto {{ number }} describe `{{ term }}`.'

# classification
labelled_title: 'Ejemplos etiquetados'
unlabelled_title: 'Elementos sin etiquetar'
ask_label:
  - 'Según los ejemplos etiquetados, ¿qué etiqueta corresponde a este elemento? «{{ text }}» Elige una de las que usan.'
  - 'Aquí tienes un elemento nuevo: «{{ text }}» ¿Qué etiqueta tendría según los ejemplos?'
  - 'Clasifica lo siguiente como se hace en los ejemplos: «{{ text }}» ¿Cuál es su etiqueta?'
ask_label_count:
  - 'Si los elementos sin etiquetar se etiquetaran como los ejemplos, ¿cuántos recibirían la etiqueta {{ term }}?'
  - 'Deduce de los ejemplos qué significa la etiqueta {{ term }}. ¿A cuántos de los elementos sin etiquetar les corresponde?'
ask_commonest_label:
  - 'Si los elementos sin etiquetar se etiquetaran como los ejemplos, ¿cuál de estas etiquetas sería la más frecuente entre ellos: {{ terms }}?'
  - 'Deduce de los ejemplos qué significan estas etiquetas: {{ terms }}. ¿Cuál de ellas corresponde al mayor número de elementos sin etiquetar?'
give_label: 'Indica solo la etiqueta.'
rule_labels: 'Cada línea es un elemento, y la etiqueta de un ejemplo va después de su «=>».'
note_label: 'A este elemento le corresponde {{ term }}.'
note_like: 'El elemento nuevo se parece a estos ejemplos.'

# tool_log
ask_last_result:
  - 'En la ejecución «{{ title }}», ¿cuál es el último valor que devolvió una herramienta para el campo `{{ term }}` antes de que se hiciera la llamada {{ number }}?'
  - 'Toma la ejecución «{{ title }}» hasta la llamada {{ number }}, sin incluir esa llamada ni su resultado. En los resultados de las herramientas hasta ese punto, ¿cuál fue el último valor del campo `{{ term }}`?'
ask_returning_call:
  - 'En la ejecución «{{ title }}», tal como se muestra, ¿cuál es la primera llamada cuyo resultado contiene el valor `{{ term }}`?'
  - 'Estoy rastreando el valor `{{ term }}` en la parte que se muestra de la ejecución «{{ title }}». ¿Qué llamada fue la primera en devolverlo?'
ask_calls_made:
  - '¿A qué herramientas se llama en la parte que se muestra de la ejecución «{{ title }}»? Enumera todas las llamadas en orden, con las repeticiones.'
  - 'Escribe la secuencia de llamadas a herramientas de la ejecución «{{ title }}», tal como se muestra. Nombra la herramienta una vez por cada llamada.'
ask_arguments:
  - 'En la ejecución «{{ title }}», tal como se muestra, ¿qué valor pasa cada llamada a `{{ other }}` como `{{ term }}`? Enuméralos en orden, con las repeticiones.'
  - 'Recorre las llamadas a `{{ other }}` en la parte que se muestra de la ejecución «{{ title }}». ¿Cuál es el argumento `{{ term }}` de cada una, de la primera llamada a la última?'
ask_all_arguments:
  - 'En el conjunto de las ejecuciones que se muestran, ¿qué valores se pasan como `{{ term }}` en las llamadas a `{{ other }}`?'
  - 'Recopila el argumento `{{ term }}` de cada llamada a `{{ other }}`, en todas las ejecuciones que se muestran. ¿Qué valores aparecen?'
give_call: 'Indica el número de la llamada.'
rule_runs: 'Los documentos con el mismo título son partes consecutivas de una misma ejecución.'
note_field: '`{{ term }}` es `{{ other }}`.'
note_result_of: 'Este es el resultado de la llamada {{ number }}.'
