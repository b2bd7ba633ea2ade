# Wording that every task shares. docs/templates.md explains the format.
header: '[Document {{ number }}] {{ title }}'
dated_header: '[Document {{ number }}] {{ title }} ({{ date }})'
end: '[End of documents]'
quote: 'Document {{ number }}: "{{ text }}"'
# What follows a question whose task gives no instruction of its own, and what follows several questions.
closing: 'End with a line "Answer: <your answer>".'
closing_lines: 'Put your answer last, under a line that says "Answer:".'
closing_numbered: 'End with an answer to each question, each starting on a new line with its label: "Answer 1:", "Answer 2:" and so on.'
closing_worked: 'Before that, quote the evidence and reason step by step.'
question_heading: 'Question {{ number }}:'
corpus_description: a collection of documents
opening:
  - 'Below you will find {{ documents }}.'
  - 'Please read {{ documents }}, given below.'
  - 'I have pasted {{ documents }} here.'
  - 'You are going to read {{ documents }}.'
  - 'Here I am sharing {{ documents }}.'
  - 'The text that follows contains {{ documents }}.'
  - 'I need your help with {{ documents }}.'
  - 'Look through {{ documents }}, reproduced below.'
show_work:
  - 'Before that, quote the evidence and reason step by step.'
  - 'Work up to it step by step, quoting what you rely on.'
  - 'First set out the passages that matter and what follows from each.'
  - 'Show your working first, with quotations.'

# In real documents, a thing is "the <name from the documents> <noun>", and a holder is "the <name> <unit>".
nouns: [
  file, ledger, dossier, survey, register, archive, catalogue, inventory, map, chart, atlas, album, portfolio,
  manuscript, transcript, translation, digest, index, glossary, gazetteer, almanac, logbook, notebook, scrapbook,
  casebook, handbook, yearbook, brochure, pamphlet, monograph, essay, memoir, biography, chronicle, anthology,
  bibliography, database, spreadsheet, questionnaire, census, study, appraisal, inquiry, project, programme,
  campaign, fund, grant, bequest, endowment, scholarship, fellowship, exhibit, display, collection, replica,
  model, mural, portrait, photograph, engraving, sketch, poster, film, recording, podcast, documentary, website,
  newsletter, bulletin, syllabus, course, curriculum, tour, trail, guidebook, folio, binder, cabinet, crate,
  parcel, microfilm, facsimile, reprint, edition, supplement, appendix, abstract, outline, draft, prospectus,
  licence, lease, contract, charter, petition, docket, roster, timetable, blueprint, diagram, dataset, storyboard,
  screenplay, playlist, gallery, kiosk, plaque, banner, medal, tapestry, lithograph, postcard, diary, directory,
  dictionary, primer, reader, workbook, slideshow]
units: [
  office, desk, committee, bureau, team, branch, unit, panel, board, trust, society, institute, library, museum,
  council, agency, department, division, section, secretariat, foundation, academy, laboratory, studio, guild,
  association, centre, chapter, consortium, partnership, cooperative, directorate, service, league, club, college]
