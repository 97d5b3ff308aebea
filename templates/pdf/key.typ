<# The answers of every sheet, without working. #>
<% include "style.typ" %>
#set page(footer: footer([Answer key]))
#masthead([<< title >>: answer key], [])
#set text(size: 9pt)
#let answer(label, key, width) = box(width: width, inset: (y: 0.45em, right: 1em), baseline: 50%,
  grid(columns: (2.6em, 1fr), align: horizon, strong(label), full-size(key)))
#set par(leading: 0pt)

<% for sheet, answers in sheets %>
#problem-head([<< sheet.title >><% if sheet.name %> · << sheet.name >><% endif %>], [<< sheet.code >>])
#line(length: 100%, stroke: hairline)
<% for answer in answers %>
#answer([<< answer.label >>], [<< answer.key | phrase >>], << 100 if answer.key | length > 300 else 49 >>%)
<% endfor %>
<% endfor %>
