"""How the model, the view and the controllers talk without knowing each other.

One way through: input -> a request -> the model changes -> a notice -> the view redraws.
`base` has the kinds of event and `manager` delivers them. `commands` is the table of all that a
key or a button can ask for. Every other module holds the events, or a value, of one topic.
"""
