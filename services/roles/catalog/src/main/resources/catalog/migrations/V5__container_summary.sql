-- What the rule auto last concluded of the container, as a sentence.
ALTER TABLE containers ADD COLUMN summary TEXT;
