mod dishonest_house;
mod fuzz;
mod hidden_cheats;
mod keys;
mod logs;
mod proofs;
mod studios;
