CREATE TABLE uploads (name text PRIMARY KEY);
