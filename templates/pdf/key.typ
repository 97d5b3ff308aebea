<# The answers of every sheet, without working. #>
<% include "style.typ" %>
#set page(footer: footer([Answer key]))
#masthead([<< title >>: answer key], [])
#set text(size: 9pt)
#let answer(label, key) = grid(columns: (2.6em, 1fr), align: horizon, strong(label), full-size(key))

<% for sheet, answers in sheets %>
#problem-head([<< sheet.title >><% if sheet.name %> · << sheet.name >><% endif %>], [<< sheet.code >>])
#grid(columns: (1fr, 1fr), column-gutter: 1em, inset: (y: 0.5em), align: horizon, stroke: (top: 0.3pt + luma(200)),
<% for answer in answers %>
  answer([<< answer.label >>], [<< answer.key | phrase >>]),
<% endfor %>
)
<% endfor %>
