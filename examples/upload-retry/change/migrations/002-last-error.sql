ALTER TABLE uploads ADD COLUMN last_error text;
