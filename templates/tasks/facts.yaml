# One fact about one thing. Shared by needle, multi_hop, reconciliation and summarisation.
say_fact:
  - 'The {{ attribute }} for {{ item }} is {{ value }}.'
  - 'For {{ item }}, the {{ attribute }} is recorded as {{ value }}.'
  - '{{ item }} has {{ value }} as its {{ attribute }}.'
  - 'The records give the {{ attribute }} of {{ item }} as {{ value }}.'
  - 'A check on {{ item }} showed its {{ attribute }} to be {{ value }}.'
  - 'The {{ attribute }} on file for {{ item }} reads {{ value }}.'
  - 'In the case of {{ item }}, the {{ attribute }} has been entered as {{ value }}.'
  - 'Anyone working on {{ item }} should know that its {{ attribute }} is {{ value }}.'
  - 'The paperwork for {{ item }} lists the {{ attribute }} as {{ value }}.'
  - 'As for {{ item }}, its {{ attribute }} was confirmed as {{ value }}.'
  - 'The entry under {{ item }} shows {{ value }} for the {{ attribute }}.'
  - 'It is worth noting that {{ item }} is listed with {{ value }} as the {{ attribute }}.'
  - 'When someone looked up {{ item }}, the {{ attribute }} turned out to be {{ value }}.'
  - 'The cover sheet of {{ item }} states the {{ attribute }} as {{ value }}.'

attribute_label: [
  access code, reference number, registry number, tracking number, shelf mark, booking reference, serial number,
  account number, permit number, batch number, filing code, security code, policy number, order number, cost code,
  locker code, claim number, approval code, asset tag, job number, voucher code, docket number, badge number,
  dispatch code, contract number, warranty number, catalogue number, vault code, receipt number, routing code,
  ticket number, release code]
attribute_money: [
  budget, insurance premium, repair bill, deposit, storage fee, consultancy fee, contingency reserve,
  travel allowance, licensing cost, printing bill, training budget, legal bill, equipment cost, rebate, rent,
  freight charge, catering bill, audit fee, cleaning bill, advance payment, late penalty, advertising spend,
  postage bill, hire charge, translation fee, sponsorship income, resale value, fuel bill]
attribute_count: [
  page count, mailing list size, number of open queries, number of attachments, total of hours worked,
  number of comments received, number of revisions, number of copies, number of checks run, number of signatures,
  number of site visits, number of volunteers, number of complaints, number of downloads, number of meetings held,
  number of boxes]
attribute_percent: [
  completion rate, response rate, pass rate, satisfaction score, uptake rate, outsourcing rate, automation rate,
  renewal rate, error rate, attendance rate, approval rating, return rate, occupancy rate, discount rate,
  coverage score, retention rate]
