create table parcels (id bigint constraint parcels_id primary key);
